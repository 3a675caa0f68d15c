#include "judge/statement/pictures.h"
#include <fmt/format.h>
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/statement/converter.h"

namespace judge {

namespace {

// Thrown when a picture has to be left out. Its message gives the reason.
struct UnusablePicture : std::runtime_error {
  using std::runtime_error::runtime_error;
};

fs::path picture_file(const Problem& problem, const std::string& address) {
  if (contains(address, "://") || address.starts_with("data:"))
    throw UnusablePicture("it is not a file in the problem's folder");
  for (const fs::path& folder : {problem.statement.folder, fs::path("."), fs::path("statement")}) {
    // A LaTeX statement may omit the extension, so try the extensions in the order that LaTeX does.
    for (const char* extension : {"", ".pdf", ".png", ".jpg", ".jpeg", ".svg"}) {
      fs::path file = real_path(problem.folder() / folder / (replace_all(address, "%20", " ") + extension));
      if (std::error_code ignored; is_within(file, problem.folder()) && fs::is_regular_file(file, ignored))
        return file;
    }
  }
  throw UnusablePicture("there is no such file in the problem's folder");
}

}  // namespace

Picture Pictures::read(const std::string& address) const {
  const fs::path file = picture_file(problem_, address);
  std::string extension = lower_case(file.extension().native());
  const Strings formats = target_ == Target::tex
                              ? Strings{".png", ".jpg", ".jpeg", ".pdf", ".svg"}
                              : Strings{".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".pdf"};
  if (!has_item(formats, extension))
    throw UnusablePicture("it would have to be one of " + join(formats, " "));
  Picture picture{truncated(file.stem().native(), 100), read_file(file, mib(8))};
  try {
    if (target_ == Target::tex && extension == ".svg") {
      picture.bytes = convert(builder_(), "rsvg", {{"picture.svg", picture.bytes}}).output("picture.png");
      extension = ".png";
      picture.zoom = 2;
    } else if (target_ == Target::page && extension == ".pdf") {
      picture.bytes =
          convert(builder_(), "pdftocairo", {{"picture.pdf", picture.bytes}}).output("picture.svg");
      extension = ".svg";
    }
  } catch (const UserError& error) {
    throw UnusablePicture(error.what());
  }
  for (char& c : picture.name) c = is_letter(c) || is_digit(c) ? c : '-';
  if (picture.name.empty() || picture.name.starts_with('-')) picture.name.insert(0, "picture");
  for (const auto& other : by_address_) {
    if (lower_case(other.second.name) == lower_case(picture.name) + extension)
      picture.name += "-" + std::to_string(by_address_.size());
  }
  picture.name += extension;
  return picture;
}

const Picture* Pictures::find(const std::string& address) {
  constexpr Size kMaxTotalSize = mib(32);
  constexpr size_t kMaxPictures = 500;
  if (!by_address_.contains(address)) {
    if (by_address_.size() == kMaxPictures)
      throw UserError({problem_.file}, fmt::format("the statement has more than {} pictures", kMaxPictures));
    try {
      by_address_[address] = read(address);
    } catch (const UnusablePicture& error) {
      by_address_[address] = {};
      notices.push_back(fmt::format("the picture {} is left out: {}", quote(address), error.what()));
    }
  }
  const Picture& picture = by_address_.at(address);
  // Every use counts, since a page embeds the picture each time.
  total_.bytes += picture.bytes.size();
  if (total_ > kMaxTotalSize)
    throw UserError({problem_.file},
                    "the statement's pictures exceed the limit of " + to_text(kMaxTotalSize));
  return picture.name.empty() ? nullptr : &picture;
}

FileSet Pictures::files() const {
  FileSet all;
  for (const auto& [address, picture] : by_address_) {
    if (!picture.name.empty()) all[picture.name] = picture.bytes;
  }
  return all;
}

}  // namespace judge
