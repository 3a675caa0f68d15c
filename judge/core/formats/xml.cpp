#include "judge/core/formats/xml.h"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>
#include <utility>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

constexpr Size kMaxFileSize = mib(32);
constexpr int kMaxElementDepth = 40;
constexpr size_t kMaxElements = 500'000;

// Converts pugixml's tree to Xml elements, and gives each element its line and column.
class XmlConverter {
 public:
  XmlConverter(std::string file, std::string_view text) : file_(std::move(file)), text_(text) {}

  // Converts an offset in the text to a location. The text is scanned only once, so offsets must not decrease
  // from one call to the next.
  Location place_of(ptrdiff_t offset) {
    for (; scanned_ < std::min(text_.size(), static_cast<size_t>(std::max<ptrdiff_t>(offset, 0)));
         ++scanned_) {
      if (text_[scanned_] != '\n') continue;
      ++line_;
      line_start_ = scanned_ + 1;
    }
    return {file_, line_, static_cast<int>(scanned_ - line_start_) + 1};
  }

  Xml convert(const pugi::xml_node& node, int depth) {
    // pugixml gives the offset of the element's name, which comes just after the '<'.
    Xml element{
        node.name(),
        {.where = place_of(node.offset_debug() - 1), .scalar = std::string(trim(node.child_value()))}};
    ++elements_;
    if (depth > kMaxElementDepth || elements_ > kMaxElements)
      element.fail(fmt::format("the file has more than {} elements, or nests them more than {} deep",
                               kMaxElements, kMaxElementDepth));
    for (const pugi::xml_attribute& attribute : node.attributes())
      element.attributes[attribute.name()] = attribute.value();
    for (const pugi::xml_node& child : node.children()) {
      if (child.type() == pugi::node_element) element.children.push_back(convert(child, depth + 1));
    }
    return element;
  }

 private:
  std::string file_;
  std::string_view text_;
  size_t scanned_ = 0;
  size_t line_start_ = 0;
  int line_ = 1;
  size_t elements_ = 0;
};

}  // namespace

std::vector<const Xml*> Xml::all(std::string_view path) const {
  std::vector<const Xml*> found{this};
  for (const std::string_view step : split(path, '/')) {
    for (const Xml* parent : std::exchange(found, {})) {
      for (const Xml& child : parent->children) {
        if (child.name == step) found.push_back(&child);
      }
    }
  }
  return found;
}

const Xml* Xml::find(std::string_view path) const {
  const std::vector<const Xml*> found = all(path);
  return found.empty() ? nullptr : found.front();
}

const Xml& Xml::at(std::string_view path) const {
  const Xml* found = find(path);
  if (found == nullptr) fail(fmt::format("<{}> has no <{}>", name, path));
  return *found;
}

std::string Xml::operator[](const std::string& attribute) const {
  const auto found = attributes.find(attribute);
  return found == attributes.end() ? "" : found->second;
}

Xml load_xml(const fs::path& file) {
  const std::string text = decode_text(read_file(file, kMaxFileSize));
  XmlConverter converter(file, text);
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result)
    throw UserError(converter.place_of(result.offset),
                    "this is not well-formed XML: " + lower_case(result.description()));
  return converter.convert(document.document_element(), 0);
}

}  // namespace judge
