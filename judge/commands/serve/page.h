#pragma once

// The site's pages.

#include "judge/commands/serve/request_context.h"
#include "judge/render/html/page.h"

namespace judge::serve {

// What stands around each page's own part.
std::string page_head(const RequestContext& call, const std::string& name, const std::string& title);
constexpr const char* kPageEnd = "</main>\n</body>\n</html>\n";

Response page(const RequestContext& call, const std::string& name, const std::string& title, Json data);
Response html_response(const Blob& markup);

// Changes whenever a page of this viewer's may have. That of a scoreboard follows the standings too.
uint64_t page_stamp(const Site& site, const contest::Viewer& viewer, bool has_scoreboard);

// For the template `time`.
Json time_data(contest::Time time);
// For a list of problems to choose from.
Json problem_choices(const RequestContext& call, const std::string& chosen);

// One page of a long list.
struct Paging {
  // It is the page that the request asks for, or the last.
  Paging(const RequestContext& call, size_t count, size_t each_page);

  // For the template `pages`.
  [[nodiscard]] Json data() const;

  size_t number;  // from 1
  size_t pages;
  size_t begin;
  size_t end;
};

}  // namespace judge::serve
