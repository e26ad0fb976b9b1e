// Prints the times that ./course bench has recorded. Run it from the repository's root.
#include <course/results.hpp>

int main() {
  for (const char* name : {"subwarp_rows", "few_desks", "many_desks", "release_acquire",
                           "hash_table", "small_gossip", "large_gossip"}) {
    std::printf("[%s]\n", name);
    if (course::print_recorded(name) != 0) return 1;
  }
}
