-- Neovim only: attaches `udfc lsp`, with one server for all buffers.
if not (vim.g.udfc_client and vim.lsp.get_client_by_id(vim.g.udfc_client)) then
  vim.g.udfc_client = vim.lsp.start_client({ name = "udfc", cmd = { "udfc", "lsp" } })
end
vim.lsp.buf_attach_client(0, vim.g.udfc_client)

vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
vim.keymap.set("n", "K", vim.lsp.buf.hover, { buffer = true })
vim.keymap.set("n", "gd", vim.lsp.buf.definition, { buffer = true })
vim.keymap.set("n", "gQ", vim.lsp.buf.format or vim.lsp.buf.formatting_sync, { buffer = true })
