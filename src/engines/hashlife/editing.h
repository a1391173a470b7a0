#pragma once

#include "engines/hashlife/store.h"
#include "life/cell_source.h"

namespace petri::hashlife {

/// The pattern with its cells within `area` replaced by `cells`, which lie there.
Root with_cells(Store& store, Root root, const Rect& area, const Cells& cells);

/// Copies the cells without expanding a tree. A state that the rule lacks becomes its highest.
Root root_of(Store& store, CellSource& source, const Rule& rule, const Task& task);
Quadtree quadtree_of(const Store& store, Root root);

}  // namespace petri::hashlife
