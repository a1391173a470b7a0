#include "sandbox/recovery/recovery_file.h"

#include <cstring>

#include "base/stored_file.h"
#include "formats/rule_file.h"
#include "formats/rule_folders.h"

namespace petri::sandbox {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::uint64_t>;

/// Version 1 had at most two planes of cells, always two in a tree, and no rule files. Version 2 had no
/// "clears_marks" and no "table_draft".
constexpr StoredFormat recovery_format{"recovery file", "", 3};
static_assert(std::endian::native == std::endian::little, "words are stored as they lie in memory");

InputError damaged_file() {
  return InputError("the recovery file is damaged");
}

Json packed(const Words& words) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(words.data());
  return Json::binary({bytes, bytes + words.size() * sizeof(std::uint64_t)});
}

Words unpacked(const Field& field, std::size_t record_words) {
  if (!field.json.is_binary()) field.refuse("bytes");
  const auto& bytes = field.json.get_binary();
  if (bytes.size() % (record_words * sizeof(std::uint64_t)) != 0) throw damaged_file();
  Words words(bytes.size() / sizeof(std::uint64_t));
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

Json encoded(const Rect& area) {
  return {area.x, area.y, area.width, area.height};
}

Rect rect_from(const Field& field) {
  const std::vector<Field> parts = field.items(4);
  const Rect area{parts[0].whole<Coord>(), parts[1].whole<Coord>(), parts[2].whole<Coord>(),
                  parts[3].whole<Coord>()};
  const auto within = [](Coord from, Coord size) {
    return from >= -coord_limit && from <= coord_limit && size >= 0 && size <= coord_limit - from;
  };
  if (!within(area.x, area.width) || !within(area.y, area.height)) throw damaged_file();
  return area;
}

int planes_from(const Field& field) {
  const int planes = field.has("planes") ? field["planes"].whole<int>() : 2;
  if (planes < 1 || planes > most_planes) throw damaged_file();
  return planes;
}

/// Each tile is its index, then its rows for each plane.
Json encoded(const Cells& cells) {
  const int planes = std::max(planes_for(cells.census().highest()), 1);
  Words words;
  words.reserve(cells.tiles().size() * (2 + planes * Tile::side));
  for (const auto& [index, tile] : cells.tiles()) {
    words.push_back(index.x);
    words.push_back(index.y);
    for (int word = 0; word < planes * Tile::side; ++word)
      words.push_back(tile.word(word / Tile::side, word % Tile::side));
  }
  return {{"planes", planes}, {"tiles", packed(words)}};
}

Cells cells_from(const Field& field) {
  const int planes = planes_from(field);
  const std::size_t tile_words = 2 + planes * Tile::side;
  const Words words = unpacked(field["tiles"], tile_words);
  Cells cells;
  for (std::size_t at = 0; at < words.size(); at += tile_words) {
    const Point index{static_cast<Coord>(words[at]), static_cast<Coord>(words[at + 1])};
    if (!Tile::indices_of(Rect::everything()).contains(index)) throw damaged_file();
    Tile tile;
    for (int word = 0; word < planes * Tile::side; ++word)
      tile.add_bits(word / Tile::side, word % Tile::side, words[at + 2 + word]);
    cells.put_tile(index, std::move(tile));
  }
  return cells;
}

Json encoded(const Soup& soup) {
  return {{"area", encoded(soup.area)},
          {"density", soup.density},
          {"seed", soup.seed},
          {"two_colours", soup.two_colours}};
}

Soup soup_from(const Field& field) {
  return {rect_from(field["area"]), field["density"].number(), field["seed"].count(),
          field["two_colours"].flag()};
}

/// Each node is its level, its four children in two words, and a word for each plane of a leaf.
Json encoded(const Quadtree& tree) {
  const int planes = std::max(std::ranges::max(tree.nodes, {}, &Quadtree::Node::planes).planes, 1);
  Words words;
  for (std::uint32_t index = 0; index < tree.nodes.size(); ++index) {
    const Quadtree::Node& node = tree.nodes[index];
    const auto pair = [&node](int first) {
      return node.children[first] | std::uint64_t{node.children[first + 1]} << 32;
    };
    words.insert(words.end(), {static_cast<std::uint64_t>(node.level), pair(0), pair(2)});
    std::copy_n(tree.leaf(index).begin(), planes, std::back_inserter(words));
  }
  return {{"x", tree.corner.x}, {"y", tree.corner.y}, {"planes", planes}, {"nodes", packed(words)}};
}

Quadtree tree_from(const Field& field) {
  const int planes = planes_from(field);
  const std::size_t node_words = 3 + planes;
  const Words words = unpacked(field["nodes"], node_words);
  Quadtree tree{.corner = {field["x"].whole<Coord>(), field["y"].whole<Coord>()}};
  for (std::size_t at = node_words; at < words.size(); at += node_words) {
    if (words[at] < Quadtree::leaf_level || words[at] > 62) throw damaged_file();
    Quadtree::Node node{static_cast<int>(words[at]), {}};
    for (int child = 0; child < 4; ++child) {
      const auto index = static_cast<std::uint32_t>(words[at + 1 + child / 2] >> (child % 2 * 32));
      if (index >= tree.nodes.size() || (index != 0 && tree.nodes[index].level != node.level - 1))
        throw damaged_file();
      node.children[child] = index;
    }
    if (node.level == Quadtree::leaf_level) {
      Quadtree::Leaf leaf{};
      std::copy_n(&words[at + 3], planes, leaf.begin());
      tree.add_leaf(leaf);
    } else {
      tree.add_node(node.level, node.children);
    }
  }
  return tree;
}

Content content_from(const Field& field) {
  if (field.has("tiles")) return cells_from(field);
  if (field.has("nodes")) return tree_from(field);
  return soup_from(field);
}

void put_universe(Json& json, const Universe& universe) {
  json["universe"] = to_string(universe);
  if (!universe.rule.rule_file().empty()) json["rule_file"] = universe.rule.rule_file();
}

/// A table whose text was not stored came with Petri or Golly. The user may have made a file of the same name
/// since.
std::optional<Rule> find_unstored_rule(std::string_view name) {
  std::optional<RuleFile> installed = find_installed_rule_file(name, {});
  return installed ? compile_rule_file(std::move(*installed), {}) : find_rule(name);
}

Universe universe_from(const Field& field) {
  const std::string text = field["universe"].text();
  if (!field.has("rule_file")) return parse_universe(text, {}, find_unstored_rule);
  const std::size_t colon = text.find(':');
  return {read_rule_file(field["rule_file"].text(), text.substr(0, colon)),
          colon == std::string::npos ? Board{} : parse_board(text.substr(colon))};
}

Json encoded(const Change& change) {
  Json json{{"at", change.at}, {"label", change.label}, {"gesture", change.gesture}};
  if (const auto* edit = std::get_if<Edit>(&change.what)) {
    json["cleared"] = Json::array();
    for (const Rect& area : edit->cleared) json["cleared"].push_back(encoded(area));
    json["erased"] = encoded(edit->erased);
    json["sown"] = encoded(edit->sown);
    json["added"] = encoded(edit->added);
    if (edit->clears_marks) json["clears_marks"] = true;
  } else {
    put_universe(json, std::get<Universe>(change.what));
  }
  return json;
}

Change change_from(const Field& field) {
  Change change{.label = field["label"].text(), .at = field["at"].count()};
  // Kept apart from the gestures of the present run, which count up from 1.
  if (const auto gesture = field["gesture"].count()) change.gesture = gesture | std::uint64_t{1} << 63;
  if (field.has("universe")) {
    change.what = universe_from(field);
    return change;
  }
  Edit edit{{}, cells_from(field["erased"]), soup_from(field["sown"]), cells_from(field["added"])};
  for (const Field& area : field["cleared"].items()) edit.cleared.push_back(rect_from(area));
  edit.clears_marks = field.has("clears_marks") && field["clears_marks"].flag();
  change.what = std::move(edit);
  return change;
}

}  // namespace

std::string encode_work(const SavedWork& work) {
  Json json{{"version", recovery_format.version},
            {"name", work.description.name},
            {"author", work.description.author},
            {"comments", work.description.comments},
            {"base_generation", work.base->generation},
            {"changes", Json::array()},
            {"generation", work.generation}};
  put_universe(json, work.base->universe);
  json["base"] = std::visit([](const auto& content) { return encoded(content); }, work.base->content);
  for (const SharedChange& change : work.changes) json["changes"].push_back(encoded(*change));
  if (const SharedDraft& draft = work.table_draft)
    json["table_draft"] = {{"text", draft->text}, {"saved_text", draft->saved_text}, {"path", draft->path}};
  std::string bytes;
  Json::to_cbor(json, bytes);
  return bytes;
}

SavedWork decode_work(std::string_view bytes) try {
  const StoredFile file(recovery_format, Json::from_cbor(bytes, true, false));
  const Field field = file.root();
  SavedWork work{std::make_shared<const Pattern>(Pattern{
                     universe_from(field), field["base_generation"].count(), content_from(field["base"])}),
                 {},
                 field["generation"].count(),
                 {field["name"].text(), field["author"].text(), field["comments"].texts()}};
  Generation reached = work.base->generation;
  for (const Field& change : field["changes"].items()) {
    work.changes.push_back(std::make_shared<const Change>(change_from(change)));
    if (work.changes.back()->at < reached) throw damaged_file();
    reached = work.changes.back()->at;
  }
  if (reached > work.generation) throw damaged_file();
  if (field.has("table_draft")) {
    const Field draft = field["table_draft"];
    work.table_draft = std::make_shared<const TableDraft>(
        TableDraft{draft["text"].text(), draft["saved_text"].text(), draft["path"].text()});
  }
  return work;
} catch (const Json::exception&) {
  // from_cbor throws for an impossible length, even when it is asked not to throw.
  throw damaged_file();
}

}  // namespace petri::sandbox
