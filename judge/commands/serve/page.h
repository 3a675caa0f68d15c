#pragma once

// Renders the site's pages from the Mustache templates in judge/render/web/templates.

#include "judge/commands/serve/request_context.h"
#include "judge/render/html/page.h"

namespace judge::serve {

// Returns the markup that comes before a page's own content: the HTML head, the navigation and the clock.
// `name` is the page's template. kPageEnd follows the content.
std::string page_head(const RequestContext& context, const std::string& name, const std::string& title);
constexpr const char* kPageEnd = "</main>\n</body>\n</html>\n";

// Renders the template `name` as a whole page. It adds to `data` what every template may use, such as
// `username`, `csrf` and `is_jury`.
Response page(const RequestContext& context, const std::string& name, const std::string& title, Json data);
Response html_response(const Blob& markup);

// Returns a number that changes whenever one of the viewer's pages may have changed. With `has_scoreboard`,
// it also changes with the standings. An open page compares stamps to know when to refresh.
uint64_t page_stamp(const Site& site, const contest::Viewer& viewer, bool has_scoreboard);

// Returns the data for the template `time`.
Json time_data(contest::Time time);
// Returns the problems that the viewer may see as data for the template `option`, with the id `chosen`
// selected.
Json problem_choices(const RequestContext& context, const std::string& chosen);

// The range of items on one page of a long list.
struct Paging {
  // Selects the page in the request's `page` parameter, or the nearest page that exists, of a list of `count`
  // items.
  Paging(const RequestContext& context, size_t count, size_t page_size);

  // Returns the data for the template `pages`, or null if there is only one page.
  [[nodiscard]] Json data() const;

  // The number of this page, counted from 1, and the number of pages.
  size_t number;
  size_t pages;
  // The page has the items from index `begin` up to, but not including, `end`.
  size_t begin;
  size_t end;
};

}  // namespace judge::serve
