#pragma once

// Values as bytes. Equal values give equal bytes on every machine. Decoding throws JudgeError.

#include "judge/grade/paper.h"

namespace judge {

// JSON. This is part of the result store's format: members may be added, but none may change.
std::string encode(const Record& record);
Record decode_record(std::string_view bytes);

// The rest are MessagePack, which takes any bytes, and change only with the queue's protocol.
std::string encode(const Sources& sources);
Sources decode_sources(std::string_view bytes, const LanguageTable& languages);

std::string encode(const Rules& rules);
std::string encode(const Question& question);
std::string encode(const Paper& paper);
Paper decode_paper(std::string_view bytes);

std::string encode(const Task& task);
Task decode_task(std::string_view bytes, const LanguageTable& languages);

}  // namespace judge
