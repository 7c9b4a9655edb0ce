#include "core/protocol/failure.h"

#include <algorithm>

namespace layerbench {
namespace {

const std::map<std::string_view, const char*> sentences{
    {reasons::notBuilt, QT_TRANSLATE_NOOP("Reasons", "Its library was not found when LayerBench was built. "
                                                     "Install the library and build again.")},
    {reasons::notInstalled, QT_TRANSLATE_NOOP("Reasons", "The framework is not installed.")},
    {reasons::importError, QT_TRANSLATE_NOOP("Reasons", "Python could not import the framework.")},
    {reasons::functionError, QT_TRANSLATE_NOOP("Reasons", "The function could not be called.")},
    {reasons::modelError, QT_TRANSLATE_NOOP("Reasons", "The model could not be loaded.")},
    {reasons::exportError, QT_TRANSLATE_NOOP("Reasons", "The model could not be exported to ONNX.")},
    {reasons::noDriver, QT_TRANSLATE_NOOP("Reasons", "No NVIDIA driver is installed. "
                                                     "This backend needs an NVIDIA GPU and its driver.")},
    {reasons::oldDriver, QT_TRANSLATE_NOOP("Reasons", "The NVIDIA driver is too old. Update it.")},
    {reasons::noDevice, QT_TRANSLATE_NOOP("Reasons", "No GPU was found.")},
    {reasons::missingLibrary, QT_TRANSLATE_NOOP("Reasons", "A library that the backend needs was not found. "
                                                           "Install it, or add its folder to LD_LIBRARY_PATH.")},
    {reasons::unsupported, QT_TRANSLATE_NOOP("Reasons", "The backend cannot run this case.")},
    {reasons::mismatch, QT_TRANSLATE_NOOP("Reasons", "The answer differs from the reference.")},
    {reasons::differsFromStored, QT_TRANSLATE_NOOP("Reasons", "The answer differs from the stored one.")},
    {reasons::notFinite, QT_TRANSLATE_NOOP("Reasons", "The answer holds NaN or infinity, or was not written.")},
    {reasons::noReference, QT_TRANSLATE_NOOP("Reasons", "The reference gave no answer to check against.")},
    {reasons::cannotStart, QT_TRANSLATE_NOOP("Reasons", "The worker could not be started.")},
    {reasons::workerDied, QT_TRANSLATE_NOOP("Reasons", "The worker ended unexpectedly.")},
    {reasons::protocolError, QT_TRANSLATE_NOOP("Reasons", "The worker broke the protocol.")},
    {reasons::libraryError, QT_TRANSLATE_NOOP("Reasons", "The backend reported an error.")},
    {reasons::timeLimit, QT_TRANSLATE_NOOP("Reasons", "The worker exceeded the time limit.")},
    {reasons::memory, QT_TRANSLATE_NOOP("Reasons", "There is not enough memory for this case.")},
    {reasons::stopped, QT_TRANSLATE_NOOP("Reasons", "The run was stopped before this was measured.")},
    {reasons::busyMachine, QT_TRANSLATE_NOOP("Reasons", "Other programs used the processor during the run, "
                                                        "so times are longer and less even than on an idle machine.")},
    {reasons::powerSaving, QT_TRANSLATE_NOOP("Reasons", "The processor's clock is set to save power. "
                                                        "The 'performance' governor gives steadier times.")},
    {reasons::onBattery, QT_TRANSLATE_NOOP("Reasons", "The machine ran on its battery, which may slow it down.")},
    {reasons::throttled, QT_TRANSLATE_NOOP("Reasons", "The GPU lowered its clocks while it was timed.")},
    {reasons::workaround, QT_TRANSLATE_NOOP("Reasons", "A call of the library failed, so another way was timed.")},
    {reasons::debugBuild, QT_TRANSLATE_NOOP("Reasons", "A backend was built without optimisation.")},
    {reasons::foreignBuild, QT_TRANSLATE_NOOP("Reasons", "This development build has workers for another processor. "
                                                         "A packaged build has them for every one.")},
    {reasons::hostFailed, QT_TRANSLATE_NOOP("Reasons", "A machine that was to take part gave no results.")},
    {reasons::oversubscribed, QT_TRANSLATE_NOOP("Reasons", "There are more threads than CPUs to run them.")},
    {reasons::unchecked, QT_TRANSLATE_NOOP("Reasons", "The answer could not be checked, so it may be wrong.")},
    {reasons::foldable, QT_TRANSLATE_NOOP("Reasons", "The function takes no tensors and always returns the same, so a "
                                                     "compiler may have worked out its result beforehand.")},
    {reasons::drift, QT_TRANSLATE_NOOP("Reasons", "Times drifted from round to round.")},
    {reasons::twoHumps, QT_TRANSLATE_NOOP("Reasons", "Samples fall into two groups, so no one figure describes them.")},
    {reasons::toolError, QT_TRANSLATE_NOOP("Reasons", "The tool that wrote the file has no time for it.")},
    {reasons::cutShort, QT_TRANSLATE_NOOP("Reasons", "The file ends early. Its complete results were read.")},
    {reasons::badRecord, QT_TRANSLATE_NOOP("Reasons", "A record could not be read, and was left out.")},
    {reasons::noJournal, QT_TRANSLATE_NOOP("Reasons", "The journal could not be written, "
                                                      "so this run could not be resumed after a crash.")},
};

} // namespace

std::optional<std::string> reasonSentence(std::string_view code)
{
    const auto sentence = sentences.find(code);
    return sentence == sentences.end() ? std::nullopt : std::optional<std::string>(sentence->second);
}

std::optional<std::string> translatedReasonSentence(std::string_view code)
{
    const std::optional<std::string> sentence = reasonSentence(code);
    return sentence ? std::optional(translate("Reasons", sentence->c_str()).text()) : std::nullopt;
}

} // namespace layerbench
