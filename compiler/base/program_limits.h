// program_limits.h: how large a program may be. docs/reliability.md lists these for users.
#ifndef UDFC_PROGRAM_LIMITS_H
#define UDFC_PROGRAM_LIMITS_H

enum {
  LIMIT_FILE_BYTES = 16 * 1024 * 1024, // A spec, or a file that it embeds.
  LIMIT_NESTING = 100,                 // Brackets, blocks and CASEs inside each other.
  LIMIT_EXPRESSION_DEPTH = 1000,       // Also operators in a chain.
  LIMIT_TYPE_DEPTH = 32,
  LIMIT_TYPE_NAME_BYTES = 64 * 1024, // A type written out in full, without aliases.
  LIMIT_DEFINITION_DEPTH = 100,      // Constants or aliases that refer to each other.
  LIMIT_INSTANCES = 20000,           // Functions, counting a generic one once for each use.
  LIMIT_NODES = 1000000,             // The program's size once all its instances are written out.
  LIMIT_OUTER_VIEWS = 8,             // In one query; each doubles the code that follows it.
  LIMIT_QUERY_STEPS = 200,           // Clauses, counting those of subqueries.
  LIMIT_ARGUMENTS = 10000,           // In a call, once `rest: any...` has been spread out.
  LIMIT_NARROWED = 5000, // Variables and fields that are known not to be null at one point.
  LIMIT_MISTAKES = 200,  // The checker stops after these.
  LIMIT_MODULE_STACK = 64 * 1024,    // For the values in a chain of calls, apart from recursion.
  LIMIT_PROGRAM_STACK = 1024 * 1024, // The same in tests and queries, which have udfc's own stack.
};

#endif
