// commands.c: the table of commands. Each is defined in the file of its name.
#include "cli/command.h"

extern const Command run_command;
extern const Command test_command;
extern const Command check_command;
extern const Command emit_command;
extern const Command build_command;
extern const Command doc_command;
extern const Command fmt_command;
extern const Command new_command;
extern const Command lsp_command;

const Command *const commands[] = {
    &run_command,   //
    &test_command,  //
    &check_command, //
    &emit_command,  //
    &build_command, //
    &doc_command,   //
    &fmt_command,   //
    &new_command,   //
    &lsp_command,   //
    NULL,
};
