-- Types a typo, waits for its finding, takes the quick fix, and writes down what it saw.
local PATIENCE = 120000

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

local function run()
  vim.cmd.edit("story.yaml")
  assert(vim.wait(PATIENCE, function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end), "no server")
  vim.fn.search("next_node: homecom", "e")
  vim.cmd.normal("am")
  assert(vim.wait(PATIENCE, function() return #errors() > 0 end), "no finding")
  local found = errors()[1]
  local marked = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]
  vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
  assert(vim.wait(PATIENCE, function() return #errors() == 0 end), "no fix")
  return { rule = found.code, marked = marked, lines = vim.api.nvim_buf_get_lines(0, 0, -1, true) }
end

vim.schedule(function()
  local _, result = pcall(run)
  vim.fn.writefile({ vim.json.encode(result) }, vim.env.RESULT)
  vim.cmd("qall!")
end)
