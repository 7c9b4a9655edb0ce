/// Any text is refused, or is a language model's config, or a model that is left to Keras or can be lowered in every
/// pass.
#include "core/catalog/decoder_config.h"
#include "core/catalog/keras/keras_model.h"

using namespace layerbench;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    try {
        if (isTransformersConfig({data, size}))
            decoderCases({data, size});
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): a refusal is right
    }
    for (const auto parse : {parseKerasModel, parseModel}) {
        Case parsed;
        try {
            const ModelPointer model = parse({data, size}, "model.json");
            parsed = parseCase(modelCaseText(*model), {model});
        } catch (const InputError&) {
            continue;
        }
        if (whyKerasOnly(parsed))
            continue;
        lower(parsed, Pass::Train);
        parseModel(modelText(*parsed.model), "model.json");
    }
    return 0;
}
