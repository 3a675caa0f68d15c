#pragma once

#include "judge/commands/match/match.h"
#include "judge/render/judgement_text.h"

namespace judge {

// Formats the standings, followed by the first forfeit of each player that has one.
std::string render_standings(const MatchResult& result, const Paint& paint);
// Lists the games, one to a line.
std::string render_games(const MatchResult& result);
// Shows one game move by move.
std::string render_replay(const MatchResult& result, const Game& game, const Paint& paint);

std::string match_json(const MatchResult& result);

}  // namespace judge
