library-page: $(UDFC_PROGRAM) ## Rewrite docs/library.md after a change to spec/std
	$(UDFC) doc --markdown > docs/library.md
.PHONY: library-page
