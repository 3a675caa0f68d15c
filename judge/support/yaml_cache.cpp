#include "judge/support/yaml_cache.h"

#include "judge/support/hash.h"
#include "judge/support/pack.h"

namespace judge {
namespace {

void put(const Yaml& node, Packer& packer) {
  packer(node.kind, node.where.line, node.where.column, node.scalar, node.quoted, node.block_indent,
         node.children.size(), node.members.size());
  for (const Yaml& child : node.children) put(child, packer);
  for (const YamlEntry& entry : node.members) {
    put(entry.key, packer);
    put(entry.value, packer);
  }
}

void get(Yaml& node, Unpacker& unpacker, const std::string& file) {
  size_t children = 0;
  size_t members = 0;
  unpacker(node.kind, node.where.line, node.where.column, node.scalar, node.quoted, node.block_indent,
           children, members);
  node.where.file = file;
  node.children.resize(children);
  node.members.resize(members);
  for (Yaml& child : node.children) get(child, unpacker, file);
  for (YamlEntry& entry : node.members) {
    get(entry.key, unpacker, file);
    get(entry.value, unpacker, file);
  }
}

}  // namespace

Yaml load_yaml(const fs::path& path, Cache& cache) {
  const std::string text = read_file(path, kLargestYamlFile);
  const std::string key = hash_of({"tree 1", text});
  Yaml root;
  if (const std::optional<Blob> packed = cache.get(Cache::Shelf::tables, key)) {
    Unpacker unpacker(*packed);
    get(root, unpacker, path);
    return root;
  }
  root = parse_yaml(text, path);
  Packer packer;
  put(root, packer);
  cache.put(Cache::Shelf::tables, key, packer.bytes());
  return root;
}

}  // namespace judge
