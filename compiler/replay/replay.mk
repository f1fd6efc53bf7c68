# Compiled tests include this when they record their calls.
EMBEDDED += runtime/testing/udf_recording.h
