#include <algorithm>

#include "web/labs/pca/model/cloud.hpp"
#include "web/labs/pca/panels/views.hpp"
#include "web/widgets/grid_view.hpp"
#include "web/widgets/picture_view.hpp"

namespace svdlab::pca {
namespace {

// The ellipse and the arrows reach this many standard deviations.
constexpr double kReach = 2;

const Fit& fit_of(const Outcome& outcome, bool centred) {
  return centred == outcome.fitting->spec().center ? *outcome.fit : *outcome.other;
}

Point direction(const Fit& fit, int j, double length) {
  return {length * fit.loadings(0, j), length * fit.loadings(1, j)};
}

Point sum(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }

// Standardised points are drawn in standard deviations.
Point units_of(const Outcome& outcome) {
  const auto unit = [&](int j) {
    return outcome.fitting->spec().scale && outcome.fit->deviation[j] > 0 ? outcome.fit->deviation[j] : 1;
  };
  return {unit(0), unit(1)};
}

Figure caption_of(bool moves_one, bool moves_all) {
  if (moves_one && moves_all)
    return {.title = "Points",
            .detail = "Drag a point, or the background to move them all",
            .short_detail = "Drag one, or all"};
  return {.title = "Points", .detail = moves_one ? "Drag a point" : moves_all ? "Drag to move them all" : ""};
}

}  // namespace

Point CloudView::shown(const Outcome& outcome, int sample) const {
  const Point units = units_of(outcome);
  return {outcome.data.at(sample, 0) / units.x, outcome.data.at(sample, 1) / units.y};
}

void CloudView::follow_drag(Ui& ui, const PlaneView& plane, const Outcome& outcome) {
  const Scene& scene = outcome.scene;
  const Point pointer{plane.pointer().x * units_.x, plane.pointer().y * units_.y / scene.number(kUnit)};
  if (plane.touch.hovered || plane.touch.held) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  if (plane.touch.began) {
    float nearest = ui.compact ? 18 * 18 : 11 * 11;
    dragged_ = -1;
    for (int i = 0; ui.allows(kPoints) && i < outcome.data.rows; ++i) {
      if (const float distance = plane.from_pointer(shown(outcome, i)); distance < nearest)
        nearest = distance, dragged_ = i;
    }
    const Dense cloud = cloud_of(scene);
    const Point held = dragged_ < 0 ? Point{scene.number(kShiftX), scene.number(kShiftY)}
                                    : Point{cloud(dragged_, 0), cloud(dragged_, 1)};
    grip_ = {held.x - pointer.x, held.y - pointer.y};
  }
  if (std::exchange(dragging_, plane.touch.held) && !dragging_) ui.wake_at = ui.now_ms;
  if (!dragging_ || !ImGui::IsMousePosValid() || ImGui::GetIO().MouseDragMaxDistanceSqr[0] == 0) return;
  const Point to = sum(pointer, grip_);
  if (dragged_ >= 0 && dragged_ < outcome.data.rows) {
    Dense cloud = cloud_of(scene);
    cloud(dragged_, 0) = std::round(100 * to.x) / 100, cloud(dragged_, 1) = std::round(100 * to.y) / 100;
    ui.set({edit(kPoints, points_text(cloud))}, ui.gesture);
  } else if (ui.allows(kShiftX) && ui.allows(kShiftY)) {
    const auto shift = [](const Param& param, double value) {
      return edit(param, std::clamp(std::round(10 * value) / 10, param.min, param.max));
    };
    ui.set({shift(kShiftX, to.x), shift(kShiftY, to.y)}, ui.gesture);
  }
}

void CloudView::draw(Ui& ui, Rect card, const Outcome& outcome) {
  const Spec& spec = outcome.fitting->spec();
  const Point units = units_of(outcome), mean{outcome.fit->mean[0] / units.x, outcome.fit->mean[1] / units.y};
  if (!dragging_) {
    // The origin stays in view, and the scale changes only in steps.
    Point reach{3.5, 3};
    for (int i = 0; i < outcome.data.rows; ++i)
      reach = {std::max(reach.x, std::abs(shown(outcome, i).x)),
               std::max(reach.y, std::abs(shown(outcome, i).y))};
    const auto stepped = [](double length) {
      return std::pow(1.25, std::ceil(std::log(1.1 * length) / std::log(1.25)));
    };
    window_ = {{}, stepped(reach.x), stepped(reach.y)}, units_ = units;
  }
  const bool moves_one = ui.allows(kPoints), moves_all = ui.allows(kShiftX) && ui.allows(kShiftY),
             draggable = moves_one || moves_all;
  const Rect inner = captioned_card(ui, card, caption_of(moves_one, moves_all));
  const PlaneView plane(ui, inner, window_, "cloud", "The points, their ellipse and their axes",
                        draggable ? Handling::kDragged : Handling::kNone);
  plane.grid(spec.scale ? "x ÷ its deviation" : "x", spec.scale ? "y ÷ its deviation" : "y");

  const Fit &centred = fit_of(outcome, true), &plain = fit_of(outcome, false);
  const auto axis = [](const Fit& fit, int j) {
    return direction(fit, j, kReach * std::sqrt(fit.variances[j]));
  };
  const auto& inks = ui.theme.inks;
  plane.ellipse(mean, axis(centred, 0), axis(centred, 1), inks[0]);
  const double far = 4 * (window_.half_width + window_.half_height);
  for (const int j : {0, 1})
    plane.line(direction(plain, j, -far), direction(plain, j, far), faded(inks[1], j == 0 ? 1 : 0.35F),
               j == 0 ? 1.8F : 1);
  plane.line(sum(mean, direction(centred, 0, -far)), sum(mean, direction(centred, 0, far)),
             faded(inks[0], 0.5F), 1);
  const Point origin = spec.center ? mean : Point(), along = direction(*outcome.fit, 0, 1);
  for (int i = 0; i < outcome.data.rows; ++i) {
    const Point point = shown(outcome, i);
    const Point foot = sum(
        origin, direction(*outcome.fit, 0, (point.x - origin.x) * along.x + (point.y - origin.y) * along.y));
    if (outcome.kept == 1) {
      plane.line(point, foot, faded(ui.theme.track, 0.6F), 1);
      ui.draw().AddCircleFilled(plane.at(foot), outcome.data.rows > 100 ? 1.8F : 2.5F,
                                inks[spec.center ? 0 : 1]);
    }
    ui.draw().AddCircleFilled(plane.at(point), outcome.data.rows > 100 ? 2.6F : 3.8F,
                              faded(ui.theme.text, 0.85F));
  }
  for (const int j : {0, 1}) plane.arrow(mean, sum(mean, axis(centred, j)), inks[0], j == 0 ? "PC1" : "PC2");
  if (draggable) follow_drag(ui, plane, outcome);
}

void cloud_key(Ui& ui, Rect& column, const Outcome& outcome) {
  const Fit& fit = fit_of(outcome, true);
  const auto term = [](const char* title, const Dense& a, double rounding_error) {
    return Term{"", title, std::make_shared<Grid>(grid_of(a, rounding_error))};
  };
  // Rounding errors are displayed as 0. They are relative to each coordinate's own scale, so that a small
  // variance remains beside a large one.
  Dense moments = fit.moments;
  if (std::abs(moments(0, 1)) <= 1e-12 * std::sqrt(moments(0, 0) * moments(1, 1))) {
    moments(0, 1) = 0;
    moments(1, 0) = 0;
  }
  Dense eigenvalues = zeros(1, 2);
  std::copy_n(fit.variances.begin(), fit.rank, eigenvalues.values.begin());
  const Term terms[]{term(outcome.fitting->spec().scale ? "Correlation" : "Covariance", moments, 0),
                     term("Eigenvectors", fit.loadings, 1e-7), term("Eigenvalues", eigenvalues, 0)};
  equation_view(ui, column, "moments", terms);
  paragraph(ui, column, "key-pca", "*PCA:* axes through the mean. The ellipse is at two standard deviations.",
            {ui.theme.inks[0], kSmall});
  paragraph(ui, column, "key-svd", "*Plain SVD:* axes through the origin.", {ui.theme.inks[1], kSmall});
  if (outcome.kept == 1)
    paragraph(ui, column, "key-feet", "Grey lines project the points onto the first axis.",
              {ui.theme.muted, kSmall});
}

}  // namespace svdlab::pca
