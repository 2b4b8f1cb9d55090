// U, Σ and Vᵀ as heat maps to one scale, and what they cost to store.
#include <algorithm>
#include <cmath>

#include "web/labs/image/model/views/view.hpp"
#include "web/labs/image/model/wording.hpp"

namespace svdlab::image {
namespace {

// The layers of one channel that the scene's form holds, with no threshold.
Selection select_layers(const Outcome& outcome, int channel) {
  const auto form = outcome.scene.choice<Form>(kForm);
  if (form == Form::kFull) return {.rank = outcome.full_rank()};
  if (form == Form::kCompact) return {.rank = outcome.count_channel_rank(channel)};
  Selection selection = outcome.selection(outcome.target.bands()[channel]);
  return {.rank = std::min(selection.rank, outcome.full_rank()), .off = std::move(selection.off)};
}

// The shape of Σ, which gives the others'.
Size middle_shape(const Outcome& outcome, int channel) {
  if (outcome.scene.choice<Form>(kForm) == Form::kFull) return outcome.size;
  const Selection layers = select_layers(outcome, channel);
  const int layer_count = layers.rank - static_cast<int>(layers.off.size());
  return {layer_count, layer_count};
}

long long numbers_in(Size picture, Size middle) {
  return 1LL * picture.height * middle.height + 1LL * picture.width * middle.width +
         std::min(middle.width, middle.height);
}

long long count_total_numbers(const Outcome& outcome) {
  long long total = 0;
  for (int channel = 0; channel < std::ssize(outcome.spectra); ++channel)
    total += numbers_in(outcome.size, middle_shape(outcome, channel));
  return total;
}

// The highest rank whose factors are fewer numbers than the picture.
int last_paying_rank(Size size) { return (size.width * size.height - 1) / (size.width + size.height + 1); }

// Coarse enough for the diagonal to show, and shaded by the logarithm, since σ₁ dwarfs the rest.
Picture diagonal_picture(const Spectrum& values, const std::vector<int>& off, Size shape) {
  const Size size = capped(shape, 96);
  Plane plane{size, Bytes(static_cast<std::size_t>(size.width) * size.height, 128)};
  const int cells = std::min(size.width, size.height), count = std::min(shape.width, shape.height);
  const std::vector<int> layers = list_kept_layers(count, off);
  for (int cell = 0; cell < cells; ++cell) {
    const float value = values[layers[cell * count / cells]];
    if (value <= kRankTolerance * values.front()) continue;
    const double strength = 1 - 0.9 * std::log(value / values.front()) / std::log(kRankTolerance);
    plane.shades[cell * size.height + cell] += static_cast<int>(127 * strength);
  }
  return {{std::make_shared<const Plane>(std::move(plane))}, Palette::kSigned};
}

// Whether the truncated factors multiply to something other than outcome.result.
bool differs_from_result(const Outcome& outcome, int channel) {
  return outcome.scene.choice<Form>(kForm) == Form::kTruncated &&
         (outcome.selection(outcome.target.bands()[channel]).threshold || outcome.has_missing_ratings());
}

std::string format_product_title(const Outcome& outcome, int channel) {
  const std::string name = get_channel_name(outcome.target.color, channel);
  if (outcome.scene.choice<Form>(kForm) != Form::kTruncated) return name.empty() ? "A" : "A = " + name;
  const std::string title =
      format_truncation_title(select_layers(outcome, channel), outcome.count_channel_rank(channel));
  return name.empty() ? title : name + ": " + lower_case(title);
}

std::string describe_storage(const Outcome& outcome, int channel) {
  const long long total = count_total_numbers(outcome);
  const bool is_color = outcome.spectra.size() > 1;
  std::string text = "The " + lower_case(kForms[outcome.scene.choice(kForm)].label) + " form stores *" +
                     grouped(numbers_in(outcome.size, middle_shape(outcome, channel))) + "* numbers";
  if (is_color) {
    text += printed(" for %s and *%s* for all channels", get_channel_name(outcome.target.color, channel),
                    grouped(total).c_str());
  }
  return text + ", *" + percentage(1.0 * total / outcome.numbers_in_picture()) + "* of the " +
         grouped(outcome.numbers_in_picture()) +
         (is_color ? " in the picture. Truncating a channel" : " in A. Truncating") +
         printed(" stops paying from rank *%d*.", last_paying_rank(outcome.size) + 1);
}

std::string describe_form(const Outcome& outcome, int channel) {
  constexpr const char* kMeanings[]{
      "U and V are square and orthogonal; the extra vectors meet only zeros in Σ.",
      "Only the vectors with σ > 0 remain, and the product is still A.",
      "Only the first k vectors remain, and no matrix of rank k is closer to A than the product."};
  std::string text = select_layers(outcome, channel).off.empty()
                         ? kMeanings[outcome.scene.choice(kForm)]
                         : "Only the vectors of the layers that are on remain.";
  if (outcome.has_missing_ratings()) {
    text += " A is the table with its gaps at the means, before any refilling.";
  } else if (differs_from_result(outcome, channel)) {
    text += " The product is shown before the threshold.";
  }
  return text + " Red is positive and blue negative; Σ is shaded by log σ.";
}

class FactorsView : public ViewModel {
 public:
  void refine(const Outcome& outcome, Jobs& jobs) override {
    const int channel = shown_channel(outcome);
    const Subject subject{outcome.target.spec, outcome.target.bands()[channel]};
    const Selection layers = select_layers(outcome, channel);
    if (differs_from_result(outcome, channel)) {
      product_.update(ask(jobs, outcome.target, channel, Priority::kNext, ProductJob{subject, layers}));
    } else {
      const bool is_truncated = outcome.scene.choice<Form>(kForm) == Form::kTruncated;
      product_.update((is_truncated ? outcome.result : outcome.input).planes[channel]);
    }
    const Size shape = middle_shape(outcome, channel);
    if (shape.width == 0) return void(factors_ = {});
    const FactorsJob job{
        .subject = subject, .u_columns = shape.height, .v_columns = shape.width, .off = layers.off};
    factors_.update(ask(jobs, outcome.target, channel, Priority::kNext, job));
    if (values_ == outcome.spectra[channel] && shape_ == shape && off_ == layers.off) return;
    values_ = outcome.spectra[channel];
    shape_ = shape;
    off_ = layers.off;
    diagonal_ = diagonal_picture(*values_, off_, shape_);
  }

  void arrange(const Outcome& outcome, const Details& /*details*/, Stage& stage) const override {
    const int channel = shown_channel(outcome);
    const Size size = outcome.size;
    const Size middle = middle_shape(outcome, channel);
    const auto form = outcome.scene.choice<Form>(kForm);
    const auto figure = [&](const char* id, std::string title, Picture picture, Size shape) {
      const std::string extent = printed("%d × %d", shape.height, shape.width);
      return Figure{.id = id,
                    .title = std::move(title),
                    .detail = extent,
                    .short_detail = extent,
                    .picture = std::move(picture),
                    .shape = shape};
    };
    const auto factor = [&](const Plane FactorsJob::Result::* plane) {
      return factors_.value ? Picture{{part_of(factors_.value, (*factors_.value).*plane)}, Palette::kSigned}
                            : Picture();
    };
    Picture product{.palette = is_ratings(outcome.target.spec) ? Palette::kGaps : Palette::kGrey};
    if (product_.value) product.planes = {product_.value};
    stage.figures = {figure(form == Form::kTruncated ? "result" : "input",
                            format_product_title(outcome, channel), std::move(product), size),
                     figure("u", "U", factor(&FactorsJob::Result::u), {middle.height, size.height}),
                     figure("sigma", "Σ", middle.width > 0 ? diagonal_ : Picture(), middle),
                     figure("vt", "Vᵀ", factor(&FactorsJob::Result::vt), {size.width, middle.width})};
    stage.figures[1].stale = stage.figures[3].stale = factors_.stale;
    stage.figures[0].stale = product_.stale;
    stage.sentence = describe_storage(outcome, channel);
    stage.note = describe_form(outcome, channel);
  }

  void write_report(const Outcome& outcome, Report& report) const override {
    const Size middle = middle_shape(outcome, shown_channel(outcome));
    Report section = report.get_section("factors");
    section.set_integer("u_columns", middle.height);
    section.set_integer("v_columns", middle.width);
    section.set_integer("numbers", numbers_in(outcome.size, middle));
    if (outcome.spectra.size() > 1) section.set_integer("total_numbers", count_total_numbers(outcome));
    section.set_integer("last_paying_rank", last_paying_rank(outcome.size));
  }

 private:
  Latest<Shared<Plane>> product_;
  Latest<Shared<FactorsJob::Result>> factors_;
  Shared<Spectrum> values_;
  Size shape_;
  std::vector<int> off_;
  Picture diagonal_;
};

}  // namespace

std::unique_ptr<ViewModel> make_factors_view() { return std::make_unique<FactorsView>(); }

}  // namespace svdlab::image
