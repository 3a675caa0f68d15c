#pragma once

#include "judge/service/store/date_time.h"
#include "judge/service/submission.h"

namespace judge {

// The learning management system that a download came from.
enum class Lms { none, canvas, moodle, gradescope };

// What one student, or one group, has in one download. It may hold submissions for several problems.
struct HandIn {
  // The hand-in's name, which is unique within its download and is valid UTF-8.
  std::string name;
  // The student's name, without the suffix that `name` has to tell apart students with the same name.
  std::string student;
  Lms lms = Lms::none;
  // The student's id in Canvas, Moodle or Gradescope. In Moodle it may be the id of a group.
  std::string id;
  bool late = false;
  // Canvas's number for the latest upload among the files, or Gradescope's for the submission.
  uint64_t serial = 0;
  // When the work was handed in, if a roster or Gradescope says so.
  std::optional<DateTime> time;
  std::vector<SubmittedFile> files;

  // The hashes by which the store identifies this hand-in and the download that it came in.
  std::string key;
  std::string download;

  // These three members are set only for a hand-in that was reconstructed from a result in a store of version
  // 1. `sources_key` is empty if that submission was not graded.
  std::string problem;
  std::string language;
  std::string sources_key;
  // For a submission to a server, the id of the judgement that counts.
  std::string judgement;

  // The student's e-mail address, which only Gradescope's export gives.
  std::string email;
};

}  // namespace judge
