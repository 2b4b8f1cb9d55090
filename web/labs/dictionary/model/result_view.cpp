// The pictures and plots of the result.
#include <algorithm>

#include "web/labs/dictionary/model/findings.hpp"
#include "web/view_model/psnr.hpp"

namespace svdlab::dictionary {
namespace {

Figure scored_figure(const char* id, std::string title, const Scored& scored, const std::string& lead = "") {
  if (std::isnan(scored.psnr))
    return {.id = id, .title = std::move(title), .picture = scored.picture, .stale = true};
  const std::string score = format_psnr(scored.psnr);
  return {id, std::move(title), lead + score, score, scored.picture};
}

std::vector<Figure> picture_figures(const Findings& f) {
  const Method method = f.course.setup().method;
  const Scored input{picture_of(part_of(f.survey, f.survey->input)), f.psnr(f.survey->error)};
  std::vector<Figure> figures{scored_figure("input", "Input", input)};
  if (std::isinf(input.psnr))
    figures[0].detail = figures[0].short_detail = printed("%d × %d", f.size().height, f.size().width);
  if (!f.can_learn()) return figures;
  Figure& result = figures.emplace_back(scored_figure("result", method_name(method), f.result));
  if (std::exchange(result.stale, false))
    result.detail = f.reached ? printed("preview · %.0f%%", 100 * f.restored_share) : "preview";
  if (method != Method::kFixed) figures.push_back(scored_figure("dct", "DCT", f.dct));
  if (f.material.task == Task::kDenoise)
    figures.push_back(scored_figure("svd", "Best SVD", f.svd, printed("rank %d · ", f.svd_rank)));
  return figures;
}

Figure matches_figure(const char* id, const Course& course) {
  Figure figure{id, method_name(course.setup().method)};
  const Shared<Step>& step = course.current();
  if (!step) return figure;
  figure.detail = figure.short_detail = printed("%d of 50", step->recovered);
  figure.picture = picture_of(part_of(step, step->matches), Palette::kSigned);
  return figure;
}

Plot iteration_plot(const Findings& f, const char* id, const char* title) {
  return {.id = id,
          .title = title,
          .x_axis = {"iteration", Scale::kLinear, 0, std::max(1.0, 1.0 * iterations_of(f.scene)), true},
          .placeholder = "No iteration yet."};
}

void finish(Plot& plot, const char* quantity, double least_span) {
  plot.y_axis = fitted_axis(quantity, plot, least_span);
  plot.y_axis.min = std::max(plot.y_axis.min, 0.0);
}

// The DCT's atoms never change, so its one iteration stands for every iteration of the run beside it.
void extend_fixed_series(const Findings& f, Plot& plot) {
  if (f.course.setup().method != Method::kFixed || plot.series.size() < 2 || plot.series[0].y.empty()) return;
  std::vector<double>& values = plot.series[0].y;
  const double last_value = values.back();
  values.resize(plot.x.size(), last_value);
}

// Coding comes half way through an iteration, so the curve is a saw whose every second edge falls.
Plot error_plot(const Findings& f) {
  Plot plot = iteration_plot(f, "error", "Error");
  for (const Course* course : {&f.course, &f.rival}) {
    if (!course->current() || course->current()->uses.empty()) continue;
    Series series{f.material.is_picture() ? "coded, then updated" : method_name(course->setup().method),
                  {},
                  course == &f.course ? Ink::kFirst : Ink::kSecond,
                  course == &f.course ? Dash::kSolid : Dash::kDashed};
    const auto add = [&](const Step& step) {
      series.y.insert(series.y.end(),
                      {step.coded_error * f.error_scale(), step.updated_error * f.error_scale()});
    };
    for (const Shared<Step>& step : course->steps().subspan(1)) add(*step);
    if (course->position().atom > 0) add(*course->current());
    while (plot.x.size() < series.y.size()) plot.x.push_back((plot.x.size() + 1) / 2.0);
    plot.series.push_back(std::move(series));
  }
  extend_fixed_series(f, plot);
  finish(plot, "root mean square", 1e-3 * f.error_scale());
  return plot;
}

Plot sparsity_plot(const Findings& f) {
  Plot plot = iteration_plot(f, "sparsity", "Sparsity");
  if (f.course.steps().size() < 2) return plot;
  plot.x = counting(f.course.steps().size() - 1);
  plot.series = {{.ink = Ink::kSecond}};
  for (const Shared<Step>& step : f.course.steps().subspan(1))
    plot.series[0].y.push_back(step->atoms_per_signal);
  finish(plot, "atoms per patch", 0.1);
  return plot;
}

Plot recovery_plot(const Findings& f) {
  Plot plot = iteration_plot(f, "recovered", "Atoms recovered");
  plot.y_axis = {"planted atoms found", Scale::kLinear, 0, 50, true};
  for (const Course* course : {&f.course, &f.rival}) {
    Series& series = plot.series.emplace_back(Series{method_name(course->setup().method)});
    if (course == &f.rival) series.ink = Ink::kSecond, series.dash = Dash::kDashed;
    for (const Shared<Step>& step : course->steps()) series.y.push_back(step->recovered);
    while (plot.x.size() < series.y.size()) plot.x.push_back(plot.x.size());
  }
  extend_fixed_series(f, plot);
  return plot;
}

}  // namespace

// The last figure is the dictionary, wherever there is one to show as a mosaic.
Stage stage_of(const Findings& f) {
  Stage stage{.sentence = main_sentence(f), .note = main_note(f)};
  if (f.material.is_picture()) stage.figures = picture_figures(f);
  if (!f.can_learn()) return stage;
  stage.plots = {error_plot(f)};
  if (f.material.is_picture()) stage.plots.push_back(sparsity_plot(f));
  if (f.material.task == Task::kRecover) {
    stage.figures = {{"planted", "Planted", "20 × 50", "",
                      picture_of(part_of(f.survey, f.survey->input), Palette::kSigned)},
                     matches_figure("found", f.course),
                     matches_figure("rival", f.rival)};
    stage.plots.insert(stage.plots.begin(), recovery_plot(f));
  }
  if (f.view() == View::kAtom) arrange_atom(f, stage);
  if (f.view() == View::kPatch) arrange_patch(f, stage);
  if (f.view() == View::kSweep) arrange_sweep(f, stage);
  const bool shows_mosaic = f.view() == View::kAtom || (f.view() != View::kSweep && f.material.is_picture());
  if (shows_mosaic)
    stage.figures.push_back(
        {"dictionary", "Atoms", "bars show their use", "", f.mosaic.value, f.mosaic.stale});
  return stage;
}

}  // namespace svdlab::dictionary
