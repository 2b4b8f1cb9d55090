// What the numbers mean, in words.
#include "web/labs/image/model/wording.hpp"

#include "web/labs/dictionary/model/findings.hpp"
#include "web/view_model/psnr.hpp"

namespace svdlab::dictionary {
namespace {

std::string against(double psnr, double other, const std::string& name) {
  if (std::isinf(other)) return (std::isinf(psnr) ? "like " : "behind ") + name;
  if (std::isinf(psnr)) return "ahead of " + name;
  if (std::abs(psnr - other) < 0.05) return "level with " + name;
  return "*" + format_psnr(std::abs(psnr - other)) + (psnr > other ? "* ahead of " : "* behind ") + name;
}

std::string format_score(double psnr) {
  return std::isinf(psnr) ? "*exactly*" : "at *" + format_psnr(psnr) + "*";
}

// Returns the clause that compares the result's PSNR with those of the other methods that are known so far.
std::string describe_comparisons(const Findings& f) {
  std::vector<std::string> comparisons;
  if (f.course.setup().method != Method::kFixed && !std::isnan(f.dct.psnr))
    comparisons.push_back(against(f.result.psnr, f.dct.psnr, "the DCT"));
  if (!std::isnan(f.svd.psnr)) comparisons.push_back(against(f.result.psnr, f.svd.psnr, "the best SVD"));
  return comparisons.empty() ? "" : ", which is " + join(comparisons, " and ");
}

std::string describe_inpainting(const Findings& f, const std::string& name) {
  if (f.survey->missing_pixel_count == 0) return "No pixel is missing. Remove some, or scratch the picture.";
  const std::string image_score = std::isinf(f.result.psnr) ? "*exact*" : format_score(f.result.psnr);
  return name + " fills in *" + image::percentage(f.get_missing_fraction()) + "* of the pixels " +
         format_score(f.filled_psnr) + ". The whole picture is " + image_score + describe_comparisons(f) +
         ".";
}

std::string describe_denoising(const Findings& f, const std::string& name) {
  const Setup& setup = f.course.setup();
  const double input_psnr = f.psnr(f.survey->error);
  if (!std::isinf(input_psnr)) {
    return name + " takes the picture from " + format_psnr(input_psnr) + " to *" +
           (std::isinf(f.result.psnr) ? "an exact copy" : format_psnr(f.result.psnr)) + "*" +
           describe_comparisons(f) + ".";
  }
  if (setup.noise > 0) {
    return name + printed(" takes out noise of level *%.1f*. There is no cleaner picture to compare it with.",
                          255 * setup.noise);
  }
  return printed("With %d atoms, ", setup.atoms) + name + " rebuilds the picture " +
         format_score(f.result.psnr) +
         (f.scene.lists(kControls, image::kNoiseLevel.key)
              ? ". There is no noise to remove yet: move *Noise level*."
              : ".");
}

std::string picture_sentence(const Findings& f) {
  const Method method = f.course.setup().method;
  const std::string name = method_name(method);
  if (!f.can_learn())
    return "This picture is smaller than one 8 × 8 patch, so there is nothing to learn from. Choose a larger "
           "one.";
  if (std::isnan(f.result.psnr)) {
    return name + (f.reached || method == Method::kFixed
                       ? " is rebuilding the picture from all its patches…"
                       : " is learning its atoms from this picture's patches…");
  }
  return f.material.task == Task::kInpaint ? describe_inpainting(f, name) : describe_denoising(f, name);
}

std::string describe_training_state(const Findings& f) {
  if (f.course.setup().method == Method::kFixed) return "The atoms are fixed, and measured on ";
  return f.course.position() == Position() && f.reached ? "Not yet trained. The sample has " : "Trained on ";
}

std::string picture_note(const Findings& f, const Step& step) {
  const Setup& setup = f.course.setup();
  if (step.signals == 0)
    return "Every patch is flat, to within the noise. Its mean describes it, so no atom is used and there is "
           "nothing to learn.";
  std::string text = describe_training_state(f) + grouped(step.sampled) + " patches";
  if (step.signals < step.sampled)
    text += ", of which " + image::percentage(1 - static_cast<double>(step.signals) / step.sampled) +
            " need no atom";
  text += ".";
  if (f.material.task == Task::kDenoise && setup.noise == 0 && setup.coding.tolerance > 0)
    text += printed(" Patches are coded as if the noise level were %.0f.", 255 * kStandInNoise);
  if (setup.stride > 1)
    text += printed(" This coding is slow, so the result takes patches %d pixels apart.", setup.stride);
  if (f.scene.flag(kEstimate)) text += printed(" The noise level is estimated at %.1f.", 255 * setup.noise);
  if (f.unreached > 0)
    text += " " + grouped(f.unreached) + " pixels lie too deep in a gap for any patch, and stay grey.";
  return text;
}

std::string describe_points_start(const Findings& f) {
  if (iterations_of(f.scene) == 0) return "There are no iterations, so the atoms stay where they start.";
  return f.course.setup().method == Method::kFixed
             ? "The DCT's atoms are fixed. Step to watch those of K-SVD move."
             : "The atoms start side by side. Step to watch them move.";
}

std::string describe_points_methods(Method method) {
  if (method == Method::kFixed) return "Both let a point slide along a direction. Only K-SVD learns them.";
  if (method == Method::kMod)
    return "Both let a point slide along a direction. MOD refits all at once, and K-SVD one at a time.";
  return "K-means replaces a point by its centre. K-SVD lets it slide along a direction.";
}

}  // namespace

std::string main_sentence(const Findings& f) {
  if (f.material.is_picture()) return picture_sentence(f);
  const Shared<Step>&own = f.course.current(), &other = f.rival.current();
  if (!own || !other) return "";
  const std::string name = method_name(f.course.setup().method), rival = method_name(f.rival.setup().method);
  if (f.material.task == Task::kRecover) {
    return printed("%s has found *%d* of the 50 planted atoms, and %s *%d*.", name.c_str(), own->recovered,
                   rival.c_str(), other->recovered);
  }
  if (own->uses.empty() || other->uses.empty()) return describe_points_start(f);
  return printed("%s leaves an error of *%.3f*, and %s *%.3f*.", name.c_str(), own->updated_error,
                 rival.c_str(), other->updated_error);
}

std::string main_note(const Findings& f) {
  const Shared<Step>& step = f.course.current();
  if (!step) return "";
  std::string text = f.material.is_picture() ? picture_note(f, *step)
                     : f.material.task == Task::kRecover
                         ? "Each column is an atom, and each signal mixes three. A column fills in once a "
                           "learned atom lies within 8° of it."
                         : describe_points_methods(f.course.setup().method);
  const bool has_learning_run = get_playback_method(f.scene) != Method::kFixed;
  if (has_learning_run && step->signals > 0 && step->signals < f.course.setup().atoms)
    text += " There are more atoms than signals, so atoms can simply copy them.";
  return text;
}

std::string status_text(const Findings& f) {
  const Course& run = f.get_playback_run();
  const auto [iteration, atom] = run.position();
  const int last = iterations_of(f.scene);
  if (!f.can_learn()) return "";
  if (!f.reached)
    return printed("Iteration %d of %d: %.0f%%", std::min(iteration + 1, last), last, 100 * run.progress());
  if (atom > 0) return printed("Iteration %d, atom %d", iteration + 1, atom);
  return printed("%d of %d iterations", iteration, last);
}

}  // namespace svdlab::dictionary
