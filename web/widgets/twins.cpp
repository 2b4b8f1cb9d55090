#include "web/widgets/twins.hpp"

#include <algorithm>

namespace svdlab {

std::optional<std::string> Twins::add(Twin twin) {
  if (!containers_.empty()) {
    twin.parent = all_[containers_.back().index].id;
    twin.rect.x -= containers_.back().origin.x;
    twin.rect.y -= containers_.back().origin.y;
  }
  const Twin& added = all_.emplace_back(std::move(twin));
  const auto found = std::ranges::find(inputs_, added.id, &Input::id);
  if (found == inputs_.end()) return std::nullopt;
  std::string value = std::move(found->value);
  inputs_.erase(found);
  return added.disabled ? std::nullopt : std::optional(std::move(value));
}

void Twins::enter(ImVec2 origin) { containers_.push_back({all_.size() - 1, origin}); }

void Twins::leave(float content_height) {
  all_[containers_.back().index].max = content_height;
  containers_.pop_back();
}

void Twins::begin_frame() { all_.clear(); }

void Twins::end_frame() {
  std::erase_if(inputs_,
                [&](const Input& input) { return !std::ranges::contains(all_, input.id, &Twin::id); });
}

}  // namespace svdlab
