// The server keeps only the open documents' text. Checking a spec takes about a millisecond, so
// each message is answered from a fresh analysis.
#include "tools/lsp.h"

#include <string.h>

#include "system/files.h"
#include "tools/analysis.h"
#include "tools/format.h"
#include "tools/lsp_protocol.h"

enum { NOT_JSON = -32700, INVALID_REQUEST = -32600, NO_METHOD = -32601, INVALID_PARAMS = -32602 };
enum { SYNC_WHOLE_TEXT = 1, SEVERITY_ERROR = 1, ERRORS_SHOWN = 100 };

typedef struct Server {
  FILE *output;
  const char *version;
  json_t *documents; // From URI to text.
  DocSections library;
  Arena lasting;
  TemporaryFolder library_copy; // So that an editor can open the library's specs.
  bool is_shut_down, has_exited;
} Server;

typedef struct Request {
  Server *server;
  Arena *arena;
  json_t *params;
  const char *uri;
  const Source *source; // NULL unless the message is about an open document.
  uint32_t offset;
} Request;

static const Source *source_of(const Request *r, const char *uri) {
  const json_t *text = json_object_get(r->server->documents, uri);
  if (!text) return NULL;
  return source_new(r->arena, lsp_path(r->arena, uri), json_string_value(text),
                    (uint32_t)json_string_length(text));
}

static const Analysis *analysis_of(Arena *arena, const Source *source) {
  return analyse(arena, source->path, (Bytes){source->text, source->size}, NULL);
}

// ---- Errors ----

// An error in another file is shown at the first import.
static Span place_for(const Analysis *analysis, const Source *source, Span span) {
  if (analysis->spec && span.source == analysis->spec->source) return span;
  for (size_t i = 0; analysis->spec && i < analysis->spec->declarations.count; i++) {
    const Decl *decl = analysis->spec->declarations.items[i];
    if (decl->kind == DECL_IMPORT) return decl->span;
  }
  return (Span){source, 0, 0};
}

static json_t *diagnostic_of(const Analysis *analysis, const Source *source, const Diag *diag) {
  Span place = place_for(analysis, source, diag->span);
  Text message = {.arena = analysis->arena};
  if (diag->span.source && diag->span.source != place.source)
    text_format(&message, "%s:%d: ", source_name(diag->span.source), span_line(diag->span));
  text_put(&message, diag->message);
  EACH (remark, diag->remarks) text_join(&message, "\n", *remark);
  return json_pack("{so si ss so}", "range", lsp_range(place), "severity", SEVERITY_ERROR, "source",
                   "udfc", "message", lsp_text(analysis->arena, text_string(&message)));
}

static void publish_errors(const Request *r, const char *uri) {
  json_t *list = json_array();
  const Source *source = source_of(r, uri);
  const Analysis *analysis = source ? analysis_of(r->arena, source) : NULL;
  for (const Diag *diag = NULL; analysis && json_array_size(list) < ERRORS_SHOWN &&
                                (diag = diags_next(&analysis->errors, diag));)
    json_array_append_new(list, diagnostic_of(analysis, source, diag));
  lsp_write(r->server->output,
            json_pack("{ss s{ss so}}", "method", "textDocument/publishDiagnostics", "params", "uri",
                      uri, "diagnostics", list));
}

// ---- Notifications ----

static json_t *store(const Request *r, json_t *text) {
  if (json_is_string(text)) json_object_set(r->server->documents, r->uri, text);
  publish_errors(r, r->uri);
  return NULL;
}

static json_t *did_open(const Request *r) {
  return store(r, json_object_get(json_object_get(r->params, "textDocument"), "text"));
}

static json_t *did_change(const Request *r) {
  const json_t *changes = json_object_get(r->params, "contentChanges");
  return store(r, json_object_get(json_array_get(changes, json_array_size(changes) - 1), "text"));
}

// Any other document may import the one that was saved.
static json_t *did_save(const Request *r) {
  json_t *documents = r->server->documents;
  for (void *each = json_object_iter(documents); each;
       each = json_object_iter_next(documents, each))
    publish_errors(r, json_object_iter_key(each));
  return NULL;
}

static json_t *did_close(const Request *r) {
  json_object_del(r->server->documents, r->uri);
  publish_errors(r, r->uri);
  return NULL;
}

static json_t *leave(const Request *r) {
  r->server->has_exited = true;
  return NULL;
}

// ---- Requests ----

static json_t *initialize(const Request *r) {
  return json_pack("{s{ss ss} s{s{sb si sb} sb sb sb s{s[s]}}}", "serverInfo", "name", "udfc",
                   "version", r->server->version, "capabilities", "textDocumentSync", "openClose",
                   true, "change", SYNC_WHOLE_TEXT, "save", true, "hoverProvider", true,
                   "definitionProvider", true, "documentFormattingProvider", true,
                   "completionProvider", "triggerCharacters", ".");
}

static json_t *shut_down(const Request *r) {
  r->server->is_shut_down = true;
  return NULL;
}

static Meaning meaning_asked(const Request *r) {
  return meaning_at(analysis_of(r->arena, r->source), r->server->library, r->offset);
}

static json_t *markdown_of(Arena *arena, const char *text) {
  return json_pack("{ss so}", "kind", "markdown", "value", lsp_text(arena, text));
}

static json_t *hover(const Request *r) {
  Meaning meaning = meaning_asked(r);
  if (!meaning.markdown) return NULL;
  return json_pack("{so so}", "contents", markdown_of(r->arena, meaning.markdown), "range",
                   lsp_range(meaning.name));
}

// NULL if a file of the library cannot be written out.
static const char *uri_of(const Request *r, const Source *source) {
  if (strcmp(source->path, r->source->path) == 0) return r->uri;
  if (!source->is_library) return lsp_uri(r->arena, source->path);
  TemporaryFolder *folder = &r->server->library_copy;
  if (!folder->path && !temporary_folder_make(folder, &(Text){.arena = &r->server->lasting}))
    return NULL;
  const char *path = path_join(r->arena, folder->path, source_name(source));
  bool written = file_write(path, source->text, source->size, &(Text){.arena = r->arena});
  return written ? lsp_uri(r->arena, path) : NULL;
}

static json_t *definition(const Request *r) {
  Span place = meaning_asked(r).definition;
  const char *uri = place.source ? uri_of(r, place.source) : NULL;
  return uri ? json_pack("{ss so}", "uri", uri, "range", lsp_range(place)) : NULL;
}

static json_t *completion(const Request *r) {
  Arena *arena = r->arena;
  Completions completions = completions_at(arena, r->server->library, r->source, r->offset);
  json_t *items = json_array();
  EACH (each, completions) {
    const char *rank = arena_format(arena, "%06zu", json_array_size(items));
    json_array_append_new(
        items, json_pack("{so si so so ss}", "label", lsp_text(arena, each->name), "kind",
                         (int)each->kind, "detail", lsp_text(arena, each->detail), "documentation",
                         markdown_of(arena, each->documentation), "sortText", rank));
  }
  return items;
}

static json_t *formatting(const Request *r) {
  const char *text = format_spec(r->source, &(Diags){.arena = r->arena});
  if (!text || strcmp(text, r->source->text) == 0) return json_array();
  return json_pack("[{so ss}]", "range", lsp_range((Span){r->source, 0, r->source->size}),
                   "newText", text);
}

// ---- The loop ----

typedef struct Method {
  const char *name;
  json_t *(*answer)(const Request *request); // NULL stands for JSON's null.
  bool needs_open_document;
} Method;

static const Method methods[] = {
    {"initialize", initialize, false},
    {"shutdown", shut_down, false},
    {"exit", leave, false},
    {"textDocument/didOpen", did_open, false},
    {"textDocument/didChange", did_change, true},
    {"textDocument/didSave", did_save, true},
    {"textDocument/didClose", did_close, true},
    {"textDocument/hover", hover, true},
    {"textDocument/definition", definition, true},
    {"textDocument/completion", completion, true},
    {"textDocument/formatting", formatting, true},
};

static json_t *refusal(int code, const char *message) {
  return json_pack("{s{si ss}}", "error", "code", code, "message", message);
}

static json_t *reply_to(Server *server, Arena *arena, const char *name, json_t *params) {
  const Method *method = NULL;
  for (size_t i = 0; i < COUNT_OF(methods); i++)
    if (strcmp(methods[i].name, name) == 0) method = &methods[i];
  if (!method) return refusal(NO_METHOD, "udfc does not offer this");
  if (server->is_shut_down && method->answer != leave)
    return refusal(INVALID_REQUEST, "the server has been shut down");

  Request request = {.server = server, .arena = arena, .params = params, .uri = ""};
  json_unpack(params, "{s{ss}}", "textDocument", "uri", &request.uri);
  request.source = source_of(&request, request.uri);
  if (method->needs_open_document && !request.source)
    return refusal(INVALID_PARAMS, "this document is not open");
  if (request.source)
    request.offset = lsp_offset(request.source, json_object_get(params, "position"));
  return json_pack("{so?}", "result", method->answer(&request));
}

// Only a request, which has an id, gets its reply.
static void handle(Server *server, json_t *message) {
  Arena arena = {0};
  const char *name = json_string_value(json_object_get(message, "method"));
  json_t *id = message ? json_object_get(message, "id") : json_null();
  json_t *reply = !message ? refusal(NOT_JSON, "this is not JSON")
                  : !name  ? refusal(INVALID_REQUEST, "this names no method")
                           : reply_to(server, &arena, name, json_object_get(message, "params"));
  if (id && json_object_set(reply, "id", id) == 0)
    lsp_write(server->output, reply);
  else
    json_decref(reply);
  arena_free(&arena);
}

bool lsp_serve(FILE *input, FILE *output, const char *version) {
  Server server = {.output = output, .version = version, .documents = json_object()};
  server.library = doc_of_library(&server.lasting);
  for (json_t *message = NULL; !server.has_exited && lsp_read(input, &message);) {
    handle(&server, message);
    json_decref(message);
  }
  if (server.library_copy.path) temporary_folder_remove(&server.library_copy);
  json_decref(server.documents);
  arena_free(&server.lasting);
  return server.is_shut_down;
}
