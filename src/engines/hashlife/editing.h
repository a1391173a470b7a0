#pragma once

#include "engines/hashlife/store.h"
#include "life/quadtree.h"

namespace petri::hashlife {

/// The pattern with its cells within `area` replaced by `cells`, which lie there.
Root with_cells(Store& store, Root root, const Rect& area, const Cells& cells);

/// Takes a tree whose root is centred on the origin. A state that the rule lacks becomes its highest.
Root root_of(Store& store, const Quadtree& tree, const Rule& rule);
Quadtree quadtree_of(const Store& store, Root root);

}  // namespace petri::hashlife
