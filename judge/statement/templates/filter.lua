-- A pandoc filter for converting LaTeX statements to Markdown. It rewrites what Markdown cannot express into
-- forms that the judge shows: numbered captions, resolved references, and picture sizes in braces. macros.tex
-- and latex_source.cpp mark the places to rewrite. Anything that is still lost gets a line in out/losses.txt.

local losses = {}
-- Maps each label to what it refers to, such as {kind = "Figure", number = "1"}.
local targets = {}
local counts = {Figure = 0, Table = 0, Equation = 0}
-- The most recent caption, which a \label at this point would refer to.
local latest = nil

local function walk(blocks, filter)
  return pandoc.walk_block(pandoc.Div(blocks), filter).content
end

-- Joins several paragraphs into one list of inlines.
local function joined(blocks)
  return pandoc.utils.blocks_to_inlines(blocks, {pandoc.Space()})
end

-- Decodes the text of \verb and \lstinline, which latex_source.cpp has encoded in hexadecimal.
local function from_hex(text)
  return (text:gsub("judgeverbatim(%x*)", function(hex)
    return (hex:gsub("%x%x", function(byte) return string.char(tonumber(byte, 16)) end))
  end))
end

-- Code and formulas

-- Undoes the typographic dashes and quotes that pandoc makes inside \texttt, where a reader has to see what
-- to type.
local function restore_code(code)
  local text = code.text
  for typeset, typed in pairs({["–"] = "--", ["—"] = "---", ["‘"] = "`", ["’"] = "'", ["\u{a0}"] = " "}) do
    text = text:gsub(typeset, typed)
  end
  code.text = from_hex(text)
  return code
end

local function code_in_math(hex)
  local named = {["\\"] = "\\textbackslash{}", ["^"] = "\\textasciicircum{}", ["~"] = "\\textasciitilde{}"}
  return (from_hex(hex):gsub("[\\^~#$%%&_{}]", function(sign) return named[sign] or "\\" .. sign end))
end

local function unit_in_math(unit)
  local symbols = {metre = "m", meter = "m", second = "s", gram = "g", hour = "h", minute = "min", litre = "l",
                   kilo = "k", centi = "c", milli = "m", per = "/", percent = "\\%", degree = "{}^\\circ",
                   squared = "^2", cubed = "^3"}
  return "\\mathrm" .. unit:gsub("\\(%a+)", function(name) return symbols[name] or name end)
end

-- Puts a formula on one line, since a line of it could start a list in Markdown. Also expands the commands of
-- siunitx, which KaTeX lacks.
local function simplify_math(formula)
  local text = formula.text:gsub("([^\\])%%[^\n]*", "%1"):gsub("%s+", " "):gsub("judgeverbatim%x*", code_in_math)
  for _, command in ipairs({"SI", "qty"}) do
    text = text:gsub("\\" .. command .. "(%b{})(%b{})", function(number, unit)
      return number .. "\\," .. unit_in_math(unit)
    end)
  end
  text = text:gsub("\\si(%b{})", unit_in_math):gsub("\\num(%b{})", "%1"):gsub("\\mbox%f[%A]", "\\text")
  -- In Markdown, a dollar sign inside a formula would end the formula.
  text = text:gsub("\\%$", "\\text{\\textdollar}"):gsub("%$(.-)%$", "\\(%1\\)")
  text = text:gsub("\\ $", "\\ {}"):match("^%s*(.-)%s*$")
  if text == "" then return {} end
  formula.text = text
  return formula
end

-- Returns a filter that turns a superscript or subscript into math, since pandoc would write it as ^(text).
local function script(sign)
  return function(element)
    local text = pandoc.utils.stringify(element)
    if not text:find("[\\^~#$%%&_{}]") then return pandoc.Math("InlineMath", sign .. "{\\text{" .. text .. "}}") end
  end
end

local function guillemets(word)
  word.text = word.text:gsub("<<", "«"):gsub(">>", "»")
  return word
end

-- Merges adjacent formulas, whose dollar signs would read as $$. Also puts a space between adjacent pictures,
-- so that the line can break there.
local function separate_neighbours(inlines)
  for index = #inlines, 2, -1 do
    local first, second = inlines[index - 1], inlines[index]
    if first.t == "Image" and second.t == "Image" then
      table.insert(inlines, index, pandoc.Space())
    elseif first.t == "Math" and second.t == "Math" and first.mathtype == second.mathtype then
      inlines[index - 1] = pandoc.Math(first.mathtype, "{" .. first.text .. "}" .. second.text)
      table.remove(inlines, index)
    end
  end
  return inlines
end

-- Pictures

-- Parses a TeX length into a number and a unit. The unit "%" means a percentage of the line's width.
local function parse_length(text)
  local number, unit = (text or ""):gsub("[%s{}]", ""):match("^([%d.]*)(.-)$")
  number = tonumber(number) or 1
  if unit:match("^\\%a+width$") or unit == "\\hsize" then return 100 * number, "%" end
  if unit == "\\textheight" then return 24 * number, "cm" end
  if unit == "\\baselineskip" then return 14 * number, "pt" end
  if unit == "bp" then return number, "pt" end
  if (" % px in cm mm pt em ex "):find(" " .. unit .. " ", 1, true) then return number, unit end
end

-- Removes the dummy picture "judge-box" from a box. Returns the remaining blocks, and the box's width and its
-- unit.
local function open_box(box)
  local width
  local blocks = walk(box.content, {Image = function(image)
    if image.src ~= "judge-box" then return nil end
    width = image.attributes.width
    return {}
  end})
  return blocks, parse_length(width)
end

-- Rescales the pictures in a minipage, where a percentage of the line means a percentage of the minipage.
local function narrow_pictures(box)
  local blocks, box_width, box_unit = open_box(box)
  return walk(blocks, {Image = function(image)
    local width, unit = parse_length(image.attributes.width)
    if box_width and unit == "%" then image.attributes.width = box_width * width / 100 .. box_unit end
    return image
  end})
end

-- Makes a box with exactly one picture float at the right, with the rest as its caption. Any other box stays
-- in the flow of the text.
local function as_illustration(box)
  local blocks, box_width, box_unit = open_box(box)
  local images = {}
  local caption = walk(blocks, {Image = function(image)
    table.insert(images, image)
    return {}
  end})
  if #images ~= 1 then return blocks end
  local image = images[1]
  local width, unit = parse_length(image.attributes.width)
  if box_width and not (unit == box_unit and width < box_width) then image.attributes.width = box_width .. box_unit end
  image.classes = {"right"}
  local inlines = joined(caption)
  table.insert(inlines, 1, image)
  table.insert(inlines, 2, pandoc.Space())
  return pandoc.Para(inlines)
end

-- Writes a picture's size after it in the judge's notation, such as {width=30% .right}.
local function write_layout(image)
  local words = {}
  for _, side in ipairs({"width", "height"}) do
    local scale = (image.attributes[side] or ""):match("^scale%s*([%d.]+)")
    local number, unit = parse_length(image.attributes[side])
    if side == "height" and unit == "%" then number, unit = 0.166 * number, "cm" end
    if scale then
      table.insert(words, "scale=" .. scale)
    elseif number then
      table.insert(words, string.format("%s=%g%s", side, number, unit))
    end
  end
  if image.classes[1] == "right" then table.insert(words, ".right") end
  local bare = pandoc.Image({}, (image.src:gsub("[ ()]", {[" "] = "%20", ["("] = "\\(", [")"] = "\\)"})))
  if #words == 0 then return bare end
  return {bare, pandoc.Str("{" .. table.concat(words, " ") .. "}")}
end

-- Captions and references

-- Marks the captions that have no kind yet as a "Figure", "Table" or "Subfigure".
local function with_caption_kind(blocks, kind)
  return walk(blocks, {Span = function(span)
    if span.classes[1] == "caption" and not span.attributes.kind then span.attributes.kind = kind end
    return span
  end})
end

local function convert_environment(div)
  local name = div.classes[1]
  if name == "judgecaption" then
    local inlines = joined(div.content)
    table.insert(inlines, 1, pandoc.Span({}, pandoc.Attr("", {"caption"})))
    return pandoc.Para(inlines)
  end
  if name == "judgefigure" then return with_caption_kind(div.content, "Figure") end
  if name == "judgetable" then return with_caption_kind(div.content, "Table") end
  if name == "judgesubfigure" then return with_caption_kind(narrow_pictures(div), "Subfigure") end
  if name == "judgebox" then return narrow_pictures(div) end
  if name == "judgeillustration" then return as_illustration(div) end
end

local subfigures = 0

local function number_caption(kind)
  if kind == "Subfigure" then
    subfigures = subfigures % 26 + 1
    local letter = string.char(96 + subfigures)
    latest = {kind = "Figure", number = counts.Figure + 1 .. letter}
    return {pandoc.Str("(" .. letter .. ")"), pandoc.Space()}
  end
  subfigures = 0
  counts[kind] = counts[kind] + 1
  latest = {kind = kind, number = tostring(counts[kind])}
  return {pandoc.Str(kind .. " " .. latest.number .. ":"), pandoc.Space()}
end

local function number_span(span)
  if span.classes[1] == "caption" then return number_caption(span.attributes.kind or "Figure") end
  local label = span.attributes.label
  if not label then return nil end
  targets[label] = targets[label] or latest
  return {}
end

-- A labelled equation gets its number at the end of its row.
local function number_equations(formula)
  local text = formula.text
  while true do
    local before, label, after = text:match("^(.-)\\label%s*{(.-)}(.*)$")
    if not label then break end
    local row_end = before:find("^\\begin") and (after:find("\\\\") or after:find("\\end{[%a*]+}$")) or #after + 1
    local row = before:gsub(".*\\\\", "") .. after:sub(1, row_end - 1)
    local tag = row:match("\\tag%*?%s*{(.-)}")
    if not tag then counts.Equation = counts.Equation + 1 end
    targets[label] = {kind = "Equation", number = tag or tostring(counts.Equation)}
    local number = tag and "" or "\\qquad(" .. counts.Equation .. ")"
    text = before .. after:sub(1, row_end - 1) .. number .. after:sub(row_end)
  end
  formula.text = text
  return formula
end

local next_item = 1

local function number_items(list)
  -- latex_source.cpp makes a list start at 10000 if it resumes the numbering of the previous list.
  if list.start == 10000 then list.start = next_item end
  next_item = list.start + #list.content
  for index, item in ipairs(list.content) do
    walk(item, {Span = function(span)
      local label = span.attributes.label
      if label and not targets[label] then targets[label] = {kind = "Item", number = tostring(list.start + index - 1)} end
    end})
  end
  return list
end

-- Headings are shown without numbers, so a reference gives the title.
local function name_heading(heading)
  targets[heading.identifier] = {kind = "Section", number = "“" .. pandoc.utils.stringify(heading) .. "”"}
end

-- Returns the text of a \ref. For the reference "named:LABEL" it includes the kind, as in "Figure 1".
local function reference_text(reference)
  local label = reference:gsub("^named:", "")
  local target = targets[label]
  -- BAPCtools gives each problem of a contest the label "problem:NAME". We do not know its letter, so we show
  -- the name.
  if not target and label:find("^problem:") then return "“" .. label:sub(#"problem:" + 1) .. "”" end
  if not target then
    table.insert(losses, "the target of \\ref{" .. label .. "}")
    return "??"
  end
  return label == reference and target.number or target.kind .. " " .. target.number
end

local function resolve_link(link)
  if link.attributes.reference then return pandoc.Str(reference_text(link.attributes.reference)) end
end

local function resolve_in_math(formula)
  formula.text = formula.text:gsub("\\ref%s*{(.-)}", function(label) return "\\text{" .. reference_text(label) .. "}" end)
  return formula
end

-- Tables

-- Flattens each cell to one line, since a Markdown table has no multi-line or spanning cells.
local function flatten_table(element)
  local simple = pandoc.utils.to_simple_table and pandoc.utils.to_simple_table(element) or element
  local function flatten(row)
    for index, cell in ipairs(row) do
      row[index] = {pandoc.Plain(joined(walk(cell, {LineBreak = function() return pandoc.Space() end})))}
    end
    return row
  end
  local rows = simple.rows
  for index, row in ipairs(rows) do rows[index] = flatten(row) end
  simple.rows, simple.headers = rows, flatten(simple.headers)
  return pandoc.utils.from_simple_table and pandoc.utils.from_simple_table(simple) or simple
end

local function write_losses()
  local file = assert(io.open("out/losses.txt", "w"))
  file:write(table.concat(losses, "\n"))
  file:close()
end

return {
  {Code = restore_code, Math = simplify_math, Superscript = script("^"), Subscript = script("_"), Str = guillemets},
  {Div = convert_environment, Header = name_heading, Table = flatten_table},
  {OrderedList = number_items},
  {Span = number_span, Math = number_equations, Inlines = separate_neighbours},
  {Link = resolve_link, Math = resolve_in_math, Image = write_layout, Pandoc = write_losses},
}
