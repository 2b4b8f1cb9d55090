#include "web/labs/dictionary/model/course.hpp"

#include <algorithm>

namespace svdlab::dictionary {
namespace {

// Asks for as many missing parts as the workers can have under way. Returns the share that is here.
template <class Result, class Ask>
double gather(std::vector<Shared<Result>>& parts, int workers, Ask ask) {
  int here = 0;
  for (int i = 0; i < std::ssize(parts); ++i) {
    if (!parts[i] && i - here < kQueueDepth * workers) parts[i] = ask(i);
    here += parts[i] != nullptr;
  }
  return static_cast<double>(here) / parts.size();
}

}  // namespace

Placement Crew::place(int lane, const Shared<Step>& step) const {
  return {lane, priority, {source, step ? part_of(step, step->dictionary) : nullptr}};
}

Placement Crew::share(const Shared<Step>& step) const {
  Placement placement = place(0, step);
  placement.any_of = workers;
  return placement;
}

Picture picture_of(const Shared<Planes>& planes, Palette palette) {
  Picture picture{.palette = planes->size() == 3 ? Palette::kRgb : palette};
  for (const Plane& plane : *planes) picture.planes.push_back(part_of(planes, plane));
  return picture;
}

void Course::follow(const Setup& setup) {
  if (encode(setup) == encode(setup_)) return;
  *this = {};
  setup_ = setup;
}

std::optional<Placement> Course::with_codes(const Crew& crew, int iteration) {
  if (std::exchange(coded_iteration_, iteration) != iteration) {
    const double slices = setup_.sample * coding_cost(setup_) / (2 * kSlice);
    const bool brief = slices < 0.05;
    shards_.assign(brief ? 1 : crew.workers * static_cast<std::size_t>(std::ceil(slices / crew.workers)),
                   nullptr);
  }
  const Shared<Step> step = iteration > 0 ? steps_[iteration] : nullptr;
  progress_ = gather(shards_, crew.workers, [&](int shard) {
    return crew.jobs.get(CodeJob{setup_, iteration, shard, static_cast<int>(shards_.size())},
                         crew.share(step));
  });
  if (progress_ < 1 || steps_.empty()) return std::nullopt;
  Placement placement = crew.place(0, steps_[iteration]);
  placement.data.insert(placement.data.end(), shards_.begin(), shards_.end());
  return placement;
}

Shared<Step> Course::update(const Crew& crew, int iteration, int atoms) {
  const std::optional<Placement> placement = with_codes(crew, iteration);
  return placement ? crew.jobs.get(UpdateJob{setup_, iteration, static_cast<int>(shards_.size()), atoms},
                                   *placement)
                   : nullptr;
}

bool Course::advance(const Crew& crew, Position goal) {
  if (current_ && position_ == goal) return true;
  while (std::ssize(steps_) <= goal.iteration) {
    const int iteration = static_cast<int>(steps_.size()) - 1;
    Shared<Step> next = steps_.empty() ? crew.jobs.get(StartJob{setup_}, crew.share(nullptr))
                                       : update(crew, iteration, setup_.atoms);
    if (!next) break;
    steps_.push_back(std::move(next));
  }
  if (steps_.empty()) {
    if (goal != Position()) with_codes(crew, 0);
    return false;
  }
  const int whole = std::min(goal.iteration, static_cast<int>(steps_.size()) - 1);
  if (goal.atom == 0 || position_.iteration != whole || !current_)
    position_ = {whole}, current_ = steps_[whole];
  if (whole == goal.iteration && goal.atom > 0) {
    if (Shared<Step> part = update(crew, whole, goal.atom)) position_ = goal, current_ = std::move(part);
  }
  return position_ == goal;
}

Shared<AtomJob::Result> Course::inspect(const Crew& crew, int iteration, int atom) {
  const std::optional<Placement> placement = with_codes(crew, iteration);
  return placement
             ? crew.jobs.get(AtomJob{setup_, iteration, static_cast<int>(shards_.size()), atom}, *placement)
             : nullptr;
}

Shared<Restoration> Restorer::ask(const Crew& crew, RestoreJob job, const Shared<Step>& step) {
  const Size size = job.size;
  const int channels = job.setup.material.channels();
  // About half of the patches need no coding.
  const double side =
      std::clamp(job.setup.stride * std::sqrt(1.5 * kSlice / coding_cost(job.setup)), 32.0, 512.0);
  const int across = static_cast<int>(std::ceil(size.width / side)),
            down = static_cast<int>(std::ceil(size.height / side));
  const auto corner_of = [&](int column, int row) {
    return Pixel{column * size.width / across, row * size.height / down};
  };
  if (Bytes key = encode(job); key != key_) {
    *this = {};
    key_ = std::move(key);
    tiles_.resize(static_cast<std::size_t>(across) * down);
  }
  if (whole_) return whole_;
  progress_ = gather(tiles_, crew.workers, [&](int i) {
    const Pixel end = corner_of(i / down + 1, i % down + 1);
    job.corner = corner_of(i / down, i % down);
    job.size = {end.x - job.corner.x, end.y - job.corner.y};
    return crew.jobs.get(job, crew.share(step));
  });
  if (progress_ < 1) return nullptr;

  const std::size_t area = static_cast<std::size_t>(size.width) * size.height;
  Planes planes(channels, {size, grown({}, area)});
  Restoration whole{.values = std::vector<float>(job.with_values ? channels * area : 0)};
  for (int i = 0; i < std::ssize(tiles_); ++i) {
    const RestoreJob::Result& tile = *tiles_[i];
    const Pixel corner = corner_of(i / down, i % down);
    const auto [width, height] = tile.planes.front().size;
    whole.error += tile.error;
    whole.filled_error += tile.filled_error;
    whole.unreached += tile.unreached;
    for (int c = 0; c < channels; ++c) {
      for (int x = 0; x < width; ++x) {
        const int from = x * height, to = (corner.x + x) * size.height + corner.y;
        std::copy_n(&tile.planes[c].shades[from], height, &planes[c].shades[to]);
        if (job.with_values)
          std::copy_n(&tile.values[c * width * height + from], height, &whole.values[c * area + to]);
      }
    }
  }
  tiles_.clear();
  whole.planes = std::make_shared<const Planes>(std::move(planes));
  return whole_ = std::make_shared<const Restoration>(std::move(whole));
}

}  // namespace svdlab::dictionary
