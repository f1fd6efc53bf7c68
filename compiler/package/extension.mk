# The names that each engine already uses, which `udfc build` refuses.
EMBEDDED += $(wildcard compiler/package/taken/*.txt)
