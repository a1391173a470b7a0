#include "sandbox/filled_engine.h"

#include <exception>
#include <vector>

namespace petri::sandbox {

std::unique_ptr<Engine> filled_engine(const EngineMaker& make, EngineKind kind, const Universe& universe,
                                      const EngineFiller& fill) {
  std::unique_ptr<Engine> engine = make(kind, universe);
  fill(*engine);
  return engine;
}

std::unique_ptr<Engine> any_filled_engine(const EngineMaker& make, EngineKind first, const Universe& universe,
                                          const EngineFiller& fill) {
  validate(universe);
  std::vector kinds{EngineKind::gpu, EngineKind::cpu, EngineKind::hashlife, EngineKind::reference};
  std::erase(kinds, first);
  kinds.insert(kinds.begin(), first);

  std::exception_ptr too_large;
  std::exception_ptr unsuited;
  std::exception_ptr unavailable;
  const auto note = [](std::exception_ptr& reason) { reason = reason ? reason : std::current_exception(); };
  for (const EngineKind kind : kinds) {
    // It needs eight times the memory of the others, and would take minutes to find that out.
    if (too_large && kind == EngineKind::reference) continue;
    try {
      return filled_engine(make, kind, universe, fill);
    } catch (const OverBudget&) {
      note(too_large);
    } catch (const InputError&) {
      note(unsuited);
    } catch (const MachineError&) {
      note(unavailable);
    }
  }
  std::rethrow_exception(too_large ? too_large : unsuited ? unsuited : unavailable);
}

}  // namespace petri::sandbox
