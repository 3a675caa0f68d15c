#pragma once

#include "judge/service/store/date_time.h"
#include "judge/service/submission.h"

namespace judge {

enum class Lms { none, canvas, moodle, gradescope };

// What one student, or one group, has in one download. It may hold submissions for several problems.
struct HandIn {
  std::string name;     // unique in its download, and valid UTF-8
  std::string student;  // the same, without what tells namesakes apart
  Lms lms = Lms::none;
  std::string id;  // from Canvas, Moodle or Gradescope; in Moodle it may be a group's
  bool late = false;
  // Canvas's number for the latest upload among the files, or Gradescope's for the submission.
  uint64_t serial = 0;
  // When the work was handed in, if a roster or Gradescope says so.
  std::optional<DateTime> time;
  std::vector<SubmittedFile> files;

  // Hashes, by which the store knows it and its download.
  std::string key;
  std::string download;

  // Of one that is made from the result in a store of version 1. It has no key if that was not graded.
  std::string problem;
  std::string language;
  std::string sources_key;
  // For a submission to a server, the id of the judgement that counts.
  std::string judgement;

  // The student's address, which only Gradescope's export gives.
  std::string email;
};

}  // namespace judge
