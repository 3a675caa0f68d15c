#pragma once

// What has to hold for a server whichever back end judges: its own cores, or workers.

#include "tests/serve/serving.h"

namespace judge::test {

template <std::derived_from<Classroom> Base>
class ServiceChecksIn : public ServingIn<Base> {
 protected:
  void use_a_grader() const {
    this->edit("c/problems/sum/problem.yaml", "reference: reference.c",
               "reference: reference.c\ngrader: grader.c");
    this->write("c/problems/sum/reference.c", "long add(long a, long b) { return a + b; }\n");
    this->write("c/problems/sum/grader.c",
                c_program(R"(printf("%ld\n", add((short)a, b));)", "long add(long, long);"));
  }

  // After use_a_grader().
  void expect_a_mended_grader_to_count_only_after_a_reload() {
    WebClient ann = this->as("ann");
    WebClient admin = this->as("admin");
    const std::string calls_helper =
        "long twice(long);\nlong add(long a, long b) { return twice(a) - a + b; }\n";
    const std::string plain = "long add(long a, long b) { return b + a; }\n";
    EXPECT_EQ(this->judged(ann, calls_helper), "CE");

    const std::string grader = this->read("c/problems/sum/grader.c");
    this->write("c/problems/sum/grader.c", "a typo");
    EXPECT_EQ(this->judged(ann, plain), "AC");
    fs::rename(this->path() / "c/problems/sum", this->path() / "moved");
    EXPECT_EQ(this->judged(ann, plain + "\n"), "AC");
    fs::rename(this->path() / "moved", this->path() / "c/problems/sum");
    EXPECT_EQ(admin.post("/jury/problems/sum/reload").status, 400);

    this->write("c/problems/sum/grader.c", grader + "long twice(long a) { return 2 * a; }\n");
    EXPECT_EQ(this->judged(ann, calls_helper), "CE");
    admin.post("/jury/problems/sum/reload");
    EXPECT_THAT(admin.get("/jury").body,
                AllOf(HasSubstr("is judged differently now"), HasSubstr("4 results")));
    admin.post("/jury/rejudge");
    EXPECT_TRUE(this->shows(admin, "/jury/rejudge", "4 of 4 judged again"));
    admin.post("/jury/rejudge/1", {{"apply", "", "1"}});
    EXPECT_EQ(this->verdict_of(ann, "1"), "AC");
  }

  // Each of the sleeper's five tests holds a core for 2.5 s.
  void expect_a_quick_solution_to_overtake_sleepers() {
    WebClient ann = this->as("ann");
    WebClient bob = this->as("bob");
    for (int count = 0; count < 3; ++count)
      ann.submit("sum", sum_with(fmt::format("usleep({});", 2'500'000 + count)));
    // Its first test is shown while the others are still to run.
    EXPECT_TRUE(this->shows(ann, "/submissions/1", R"(<li class="AC">1 )"));
    EXPECT_EQ(this->judged(bob, sum_with()), "AC");
    EXPECT_EQ(this->as("admin").get(kApi + "/judgements").json().size(), 1U);
  }

  void expect_runs_to_work() {
    WebClient ann = this->as("ann");
    const auto run = [&](const std::string& on) {
      return ann
          .post("/problems/sum/run", {{"language", "", "c"},
                                      {"source", "", sum_with("a++;")},
                                      {"on", "", on},
                                      {"input", "", "4000 56"}})
          .body;
    };
    EXPECT_THAT(run("input"), AllOf(HasSubstr("ended normally"), HasSubstr("4057")));
    EXPECT_THAT(run("examples"), AllOf(HasSubstr("wrong answer"), HasSubstr("<mark>4</mark>")));
  }
};

}  // namespace judge::test
