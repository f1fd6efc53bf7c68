# The version is set in the root Makefile alone.
DIALECT += -DUDFC_VERSION='"$(VERSION)"'
$(BUILD)/compiler/cli/help.o: Makefile
