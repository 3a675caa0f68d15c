#include "judge/cli/command.h"

namespace judge::cli {

std::vector<Command> all_commands() {
  return {run_command(),   stress_command(), validate_command(), grade_command(),  worker_command(),
          match_command(), gen_command(),    import_command(),   export_command(), new_command(),
          list_command(),  show_command(),   doctor_command(),   cache_command()};
}

}  // namespace judge::cli
