-- Types a typo, waits for its finding, takes the quick fix or else undoes the typo, and writes down what it saw.
local PATIENCE = 120000

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function run()
  vim.cmd.edit(vim.env.STORY)
  assert(vim.wait(PATIENCE, function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end), "no server")
  vim.fn.search(vim.env.TYPED_AFTER, "e")
  vim.cmd.normal("am")
  assert(vim.wait(PATIENCE, function() return #errors() > 0 end), "no finding")
  local found = errors()[1]
  local marked = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
  if vim.bo.filetype == "yaml" then
    vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
  else
    vim.cmd.normal("x")
  end
  assert(vim.wait(PATIENCE, function() return #errors() == 0 end), "no fix")
  return { rule = found.code, marked = marked, lines = vim.api.nvim_buf_get_lines(0, 0, -1, true) }
end

vim.schedule(function()
  local _, result = pcall(run)
  vim.fn.writefile({ vim.json.encode(result) }, vim.env.RESULT)
  vim.cmd("qall!")
end)
