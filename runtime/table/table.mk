# ISA-L reads and writes gzip several times as fast as zlib. Debian has no static build of it.
PACKAGES += libisal-dev
LIBRARIES += -lisal
