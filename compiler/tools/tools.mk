# The formatter, the language server and the files that `udfc new` writes.
PACKAGES += libjansson-dev
LIBRARIES += -l:libjansson.a
EMBEDDED += $(wildcard spec/starter/*)

LINTS += lint-specs
lint-specs: $(UDFC_PROGRAM)
	@$(UDFC) fmt --check spec

format: format-specs
format-specs: $(UDFC_PROGRAM) ## Format the specs under spec/ in place
	@$(UDFC) fmt spec
.PHONY: format-specs
