#include "app/cli/options/selection_options.h"

#include "app/cli/options/file_options.h"
#include "app/cli/terminal/console.h"
#include "core/catalog/layers/catalog.h"
#include "core/catalog/models/networks.h"
#include "core/host/topology.h"
#include "core/planning/plan.h"
#include "core/planning/selection/model_files.h"
#include "core/planning/selection/suites.h"
#include "core/planning/workloads/workloads.h"
#include "core/text/strings.h"

namespace layerbench {
namespace {

Index batchOf(const CommandLine& line, const Selection& selection)
{
    if (!selection.hasLayers() && !selection.hasUsersModel())
        throw InputError(translate("Selection", "--batch applies to layers. A function takes --param.").text());
    if (line.list("batch").size() > 1 && selection.hasUsersModel())
        throw InputError(
            translate("Selection", "--batch takes one number. For several, use --dim batch=1,8,64.").text());
    if (line.list("batch").size() > 1) {
        throw InputError(
            translate("Selection", "--batch takes one number. For several, use a sweep: --case 'Dense(8)@{1,8,64}x16'.")
                .text());
    }
    return line.counts("batch", static_cast<int>(maximumElementCount)).front();
}

/// Of a model with unknown layers, the known ones go straight to the selection.
Models namedModels(const CommandLine& line, Selection& selection)
{
    Models models;
    for (const QString& name : line.values("model")) {
        if (modelKindOf(name))
            continue;
        if (const std::optional<std::vector<Sweep>> cases = decoderCasesIn(name)) {
            std::ranges::copy(*cases, std::back_inserter(selection.sweeps));
            continue;
        }
        try {
            const ModelPointer model = loadModel(name);
            if (!line.has("known-layers") || !model->kerasOnly || model->kerasOnly->knownLayers.empty()) {
                models.push_back(model);
                continue;
            }
            printWarning(translate("Models", "LayerBench has no ops for %1").arg(model->kerasOnly->lack));
            for (const std::string& text : model->kerasOnly->knownLayers)
                selection.cases.push_back(parseCase(text));
        } catch (const UnknownLayers& unknown) {
            if (unknown.known().empty())
                throw;
            if (!line.has("known-layers")) {
                throw InputError(translate("Selection", "%1 Add --known-layers to time the known ones singly (%2).")
                                     .arg(unknown.what(), unknown.known().size()));
            }
            printWarning(unknown.what());
            std::ranges::copy(unknown.known(), std::back_inserter(selection.cases));
        }
    }
    if (line.has("input-shape") && !line.has("model"))
        throw InputError(translate("Selection", "--input-shape belongs to --model.").text());
    if (line.has("input-shape") &&
        std::ranges::all_of(line.values("model"), [](const QString& name) { return modelKindOf(name).has_value(); }))
        throw InputError(
            translate("Selection", "--input-shape is for Keras models. This one takes --dim NAME=SIZE.").text());
    if (line.has("input-shape") && models.empty() && !selection.sweeps.empty())
        throw InputError(
            translate("Selection", "--input-shape is for Keras models. A config.json takes --batch.").text());
    return models;
}

/// For each model that no --case has named.
void addModelCases(const CommandLine& line, const Models& models, Selection& selection)
{
    const std::vector<Case> named = casesOf(selection.sweeps);
    const std::vector<Shape> inputs = line.has("input-shape")
                                          ? parseInputShapes(line.values("input-shape").join(u',').toStdString())
                                          : std::vector<Shape>();
    for (const ModelPointer& model : models) {
        if (model->isFromFile())
            selection.models.push_back(model);
        const auto isOfModel = [&](const Case& each) { return each.layer->name == model->layer.name; };
        const bool takesShapes = needsInputShapes(*model) || std::ranges::none_of(models, [](const ModelPointer& each) {
                                     return needsInputShapes(*each);
                                 });
        if (!line.has("resume") && std::ranges::none_of(named, isOfModel))
            selection.sweeps.push_back(
                parseSweep(modelCaseText(*model, takesShapes ? inputs : std::vector<Shape>()), models));
    }
}

void addCases(const CommandLine& line, Selection& selection)
{
    const Models models = namedModels(line, selection);
    for (const QString& name : line.values("suite"))
        std::ranges::copy(loadSuite(name).entries, std::back_inserter(selection.sweeps));
    for (const QString& text : line.values("case")) {
        try {
            selection.sweeps.push_back(parseSweep(text.toStdString(), models));
        } catch (const InputError& error) {
            throw InputError(translate("Selection", "Case '%1': %2").arg(text.left(200).toStdString(), error.what()));
        }
    }
    addModelCases(line, models, selection);
    for (const std::string& name : line.list("layers"))
        selection.layers.push_back(&findLayer(name));
    if (line.has("shapes"))
        selection.shapes = line.choices("shapes", shapeSizeNames);

    selection.files = fileSweepsOf(line);

    if (!selection.hasLayers() && selection.files.empty())
        selection.layers = coverageSelection().layers;
    if (line.has("batch"))
        selection.batch = batchOf(line, selection);
    if (selection.layers.empty() && line.has("shapes"))
        throw InputError(
            translate("Selection", "--shapes applies to --layers. Suites and cases have their own.").text());
}

/// They ask for the train pass, and choose among the cases that name their own optimizer.
void addOptimizers(const CommandLine& line, Selection& selection)
{
    selection.optimizers = line.choices("optimizers", optimizerNames);
    if (selection.optimizers.empty())
        return;
    if (!line.has("passes"))
        selection.passes = {Pass::Train};
    std::erase_if(selection.sweeps, [&](const Sweep& sweep) {
        const std::optional<Optimizer> own = sweep.cases.front().optimizer;
        return own && std::ranges::count(selection.optimizers, *own) == 0;
    });
    const auto isTrained = [](const Sweep& sweep) { return sweep.cases.front().optimizer.has_value(); };
    if (!selection.hasLayers() ||
        (std::ranges::count(selection.passes, Pass::Train) == 0 && std::ranges::none_of(selection.sweeps, isTrained)))
        throw InputError(
            translate("Selection", "--optimizers needs the train pass, and a case that it applies to.").text());
}

Properties tagsOf(const CommandLine& line)
{
    Properties tags;
    for (const QString& tag : line.values("tag")) {
        const qsizetype equals = tag.indexOf(u'=');
        if (equals < 1)
            throw InputError(translate("Selection", "--tag needs KEY=VALUE, not '%1'.").arg(tag.toStdString()));
        tags[tag.left(equals).toStdString()] = tag.mid(equals + 1).toStdString();
    }
    return tags;
}

} // namespace

Options selectionOptions()
{
    return {
        {"suite", "NAME|FILE", translate("Selection", "The cases of a suite.")},
        {"layers", "A,B", translate("Selection", "Layers, at the sizes of --shapes. With no suite or case: all.")},
        {"shapes", "SIZES", translate("Selection", "small, normal (the default), large.")},
        {"case", "TEXT",
         translate("Selection",
                   "A case of your own, such as 'Dense(256)@32x256' or 'nn.Linear(64, 8)@32x64', or a sweep, such as "
                   "'Dense({256,512})@{1..64*2}x256'. May be repeated.")},
        {"model", "NAME|FILE",
         translate(
             "Selection",
             "MobileNet, MobileNetV2, ResNet50, BertEncoderBlock, MobileBERT, ImdbBiLstm, an .onnx or .pt2 file, "
             "a PyTorch or Keras model as FILE.py:NAME, a Keras model as JSON, .keras or .h5, or a language model's "
             "config.json. May be repeated.")},
        {"dim", "NAME=A,B",
         translate("Selection", "An open size of an ONNX file, or a parameter of a module's function: "
                                "seq=128, or batch=1..64*2. May be repeated.")},
        {"input", "NAME=FILE",
         translate("Selection", "A .npy file for an input of an ONNX file. By default, inputs are seeded.")},
        {"input-shape", "SHAPES",
         translate("Selection", "A Keras model's input without its batch, such as 224x224x3.")},
        {"breakdown", nullptr, translate("Selection", "Also time each layer of each model alone, and give its share.")},
        {"known-layers", nullptr,
         translate("Selection", "Of a model with unknown layers, time the known ones singly.")},
        {"batch", "N", translate("Selection", "Replaces the batch size of every layer, model, case and suite.")},
        {"save-suite", "FILE",
         translate("Selection", "Save the cases as a suite, for --suite. With --dry-run, nothing is measured.")},
        {"param", "NAME=A,B",
         translate("Selection", "Values of a parameter of --function. May be repeated: every combination is timed.")},
        {"passes", "PASSES", translate("Selection", "forward (the default), backward, train.")},
        {"optimizers", "A,B", translate("Selection", "For the train pass: Adam (the default), NonFusedAdam, SGD.")},
        {"backends", "A,B",
         Message(translate("Selection", "%1. By default, those that need no Python. One named twice races itself.")
                     .arg(listOfNames(backendIds(), translate("Lists", "%1, %2"))))},
        {"devices", "A,B", translate("Selection", "cpu, gpu, gpu:0 and so on. By default, all.")},
        {"modes", "A,B",
         translate("Selection",
                   "eager, graph, extended, fused, autocluster, or each backend's usual one (the default).")},
        {"dtypes", "A,B", translate("Selection", "f32 (the default), bf16, f16, tf32.")},
        {"threads", "N,M", translate("Selection", "Thread counts. By default, the physical performance cores.")},
        {"cpus", "LIST", translate("Selection", "Pin the threads to these CPUs, such as 0-3,8.")},
        {"cache", "STATE", translate("Selection", "hot (the default), or cold: empty the caches before each call.")},
        {"weights", "PLACE",
         translate("Selection", "Where calls find large weights: memory or cached. By default (auto), memory for "
                                "the decode cases of language models.")},
        {"effort", "LEVEL", translate("Selection", "quick (3 rounds), normal (5, the default) or thorough (10).")},
        {"check-only", nullptr, translate("Selection", "Check the results against the reference, and time nothing.")},
        {"tag", "KEY=VALUE", translate("Selection", "A note for the report. May be repeated.")},
    };
}

Selection selectionOf(const CommandLine& line)
{
    Selection selection;
    addCases(line, selection);
    if (line.has("passes"))
        selection.passes = line.choices("passes", runnablePassNames);
    addOptimizers(line, selection);
    selection.breakdown = line.has("breakdown");
    if (selection.breakdown && !line.has("known-layers") &&
        std::ranges::none_of(casesOf(selection.sweeps), [](const Case& each) { return each.model != nullptr; }))
        throw InputError(translate("Selection", "--breakdown needs a built-in or a Keras model.").text());
    selection.backends = line.list("backends");
    selection.devices = line.list("devices");
    selection.modes = line.list("modes");
    selection.dataTypes = line.list("dtypes");
    selection.threads = line.counts("threads", mostThreads);
    if (line.has("cpus"))
        selection.cpus = parseCpuList(line.value("cpus").toStdString());
    selection.cache = line.choice("cache", cacheStateNames).value_or(selection.cache);
    selection.weights = line.choice("weights", weightPlaceNames).value_or(selection.weights);
    selection.effort = line.choice("effort", effortNames).value_or(selection.effort);
    selection.checkOnly = line.has("check-only");
    selection.tags = tagsOf(line);
    return selection;
}

QStringList filesNamedBy(const CommandLine& line)
{
    QStringList files = line.values("flagfile") + line.values("python");
    // A built-in name is never read as a file, even where there is one.
    const auto addUnlessBuiltIn = [&](const char* option, const auto& builtIn, const auto& nameOf) {
        for (const QString& typed : line.values(option)) {
            if (std::ranges::count(builtIn, lowerCase(typed.toStdString()), nameOf) == 0)
                files << typed;
        }
    };
    if (line.has("model"))
        addUnlessBuiltIn("model", builtInModels(),
                         [](const ModelPointer& model) { return lowerCase(model->layer.name); });
    if (line.has("suite"))
        addUnlessBuiltIn("suite", builtInSuites(), &Suite::name);
    return files;
}

void warnOfUnusedChoices(const Selection& selection, const Report& report)
{
    for (const std::string& choice : unusedChoices(selection, report))
        printWarning(translate("Run", "None of the backends has '%1', so it is left out.").arg(choice));
}

} // namespace layerbench
