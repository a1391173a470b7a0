#include "cli/loader.h"

#include "cli/progress_bar.h"

namespace petri::cli {

Loader::Loaded Loader::load(Generation generations, const std::stop_token& stop) {
  const Pattern pattern = input_.pattern(stop);
  EngineChooser& engines = engines_.emplace(input_.chooser(stop));
  return {engines.load({input_.engine(), generations}, pattern, ProgressBar("Loading").task(stop)),
          pattern.description};
}

}  // namespace petri::cli
