#pragma once

#include "judge/commands/match/match.h"
#include "judge/render/judgement_text.h"

namespace judge {

// The standings, and each player's first forfeit.
std::string render_standings(const MatchResult& result, const Paint& paint);
// A line for each game.
std::string render_games(const MatchResult& result);
// One game, move by move.
std::string render_replay(const MatchResult& result, const Game& game, const Paint& paint);

std::string match_json(const MatchResult& result);

}  // namespace judge
