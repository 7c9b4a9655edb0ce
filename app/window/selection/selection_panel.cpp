#include "app/window/selection/selection_panel.h"

#include "app/models/site_list.h"
#include "app/window/selection/check_group.h"
#include "app/window/widgets/widgets.h"
#include "core/planning/selection/command_text.h"
#include "core/planning/workloads/variants.h"
#include "core/planning/workloads/workloads.h"
#include "core/report/data/labels.h"
#include "core/report/explanations/variant_gate.h"
#include "core/workers/backend_table.h"

#include <QEvent>
#include <QLineEdit>
#include <QRegularExpressionValidator>
#include <QScrollBar>
#include <QTimer>

#include <set>

namespace layerbench {
namespace {

std::vector<std::string> required(const CheckGroup* group, const QString& complaint)
{
    std::vector<std::string> names = group->ticked();
    if (names.empty())
        throw InputError(complaint.toStdString());
    return names;
}

template <typename Enum, std::size_t Count>
std::vector<Enum> valuesOf(const std::vector<std::string>& ticked, const EnumNames<Enum, Count>& names)
{
    std::vector<Enum> values(ticked.size());
    std::ranges::transform(ticked, values.begin(),
                           [&](const std::string& name) { return names.parse(name, Message("%1")); });
    return values;
}

/// The values of one kind that the backends which can run have, each once.
std::vector<Choice> offeredValuesOf(const std::vector<BackendInfo>& backends,
                                    std::vector<std::string> Description::* kind)
{
    std::vector<Choice> choices;
    for (const BackendInfo& backend : backends) {
        if (backend.obstacle)
            continue;
        for (const std::string& name : backend.description.*kind) {
            auto choice = std::ranges::find(choices, name, &Choice::name);
            if (choice == choices.end())
                choice = choices.insert(choice, {name, QString::fromStdString(name)});
            choice->tooltip +=
                (choice->tooltip.isEmpty() ? "" : ", ") + QString::fromStdString(backendTitle(backend.name));
        }
    }
    return choices;
}

Choice choiceOf(const BackendInfo& backend)
{
    const std::string title = backendTitle(backend.name) + ' ' + backend.description.version;
    Choice choice{backend.name, QString::fromStdString(title).trimmed()};
    if (backend.obstacle) {
        const Reason& reason = backend.obstacle->reason;
        choice.tooltip = QString::fromStdString(reasonText(reason));
        // The command that installs it is what the user needs, whereas other particulars are too long for the panel.
        choice.obstacle =
            reason.code == reasons::notInstalled
                ? SelectionPanel::tr("Not installed. %1").arg(QString::fromStdString(reasonDetailText(reason)))
                : QString::fromStdString(translatedReasonSentence(reason.code).value_or(reason.detail));
    } else if (const std::optional<std::string> version = backend.frontEndVersion()) {
        const std::string frontEnd = findBackendSpec(backend.name)->frontEnd + ' ' + *version;
        choice.tooltip = SelectionPanel::tr("%1, in %2").arg(QString::fromStdString(frontEnd), backend.program);
    }
    if (needsPython(backend.name))
        choice.place = backend.program;
    return choice;
}

} // namespace

SelectionPanel::SelectionPanel(QWidget* parent) : QScrollArea(parent)
{
    auto* content = new QWidget;
    columnOf(content, {{m_layers, 1}, m_form, m_moreButton, foldAway()}, QMargins(8, 6, 2, 2))->setSpacing(4);
    m_form->setVerticalSpacing(4);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);

    m_shapes->setChoices({{"small", tr("Small"), tr("Tiny inputs, which show the overhead of a call")},
                          {"normal", tr("Normal"), tr("Shapes from well-known networks, at a small batch size")},
                          {"large", tr("Large"), tr("Large batches and wide layers, which take longer to measure")}},
                         {"normal"});
    m_passes->setChoices({{"forward", QString::fromStdString(passTitle(Pass::Forward)), tr("Inference")},
                          {"backward", QString::fromStdString(passTitle(Pass::Backward)),
                           tr("The forward pass in training mode, then the gradients of all weights and inputs")},
                          {"train", QString::fromStdString(passTitle(Pass::Train)),
                           tr("A loss, its gradients, and an optimizer's step")}},
                         {"forward"});
    m_optimizers->setChoices({{"Adam", "Adam", tr("In one pass over each tensor")},
                              {"NonFusedAdam", "NonFusedAdam", tr("The same, op by op")},
                              {"SGD", "SGD"}},
                             {"Adam"});
    m_breakdown->setChoices(
        {{"nodes", tr("Profile each node"), tr("Also times each node inside the model, for the Breakdown tab")},
         {"layers", tr("Time each layer"),
          tr("Also measures the layers of a built-in or Keras model alone, for the Breakdown tab")}},
        {"layers"});
    m_variants->setChoices(
        {{"race", tr("Race each other"), tr("The ticked cases take turns, and each is held against the first")}}, {});
    showWhatApplies();
    connect(this, &SelectionPanel::changed, this, &SelectionPanel::showWhatApplies);
    offerThreads({});
    m_caches->setChoices(
        {{"cold", tr("Cold"), tr("Empty the caches before each call, off the clock")},
         {"memory", tr("All weights from memory"),
          tr("Calls go through copies of large weights, as they do in a language model's decode cases")},
         {"cached", tr("Decode weights cached"),
          tr("Decode cases too keep to one copy of their weights, which may stay in the cache")}},
        {});
    m_more->setRowVisible(m_modes, false);
    connect(m_backends, &CheckGroup::changed, this, &SelectionPanel::offerDataTypes);
    connect(&m_layers->model(), &LayerModel::ticksChanged, this, &SelectionPanel::changed);
    connect(m_layers, &LayerPicker::modelAdded, this, &SelectionPanel::tickBackendsFor);
}

QSize SelectionPanel::minimumSizeHint() const
{
    return {widget()->minimumSizeHint().width() + verticalScrollBar()->sizeHint().width(),
            QScrollArea::minimumSizeHint().height()};
}

/// Backends come late, and their names may need more room.
bool SelectionPanel::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == widget() && event->type() == QEvent::LayoutRequest)
        updateGeometry();
    return QScrollArea::eventFilter(watched, event);
}

/// Returns the widget of the rarer settings.
QWidget* SelectionPanel::foldAway()
{
    auto* fold = new QWidget;
    fold->setLayout(m_more);
    m_more->setContentsMargins({});
    m_moreButton->setObjectName("more");
    m_moreButton->setCheckable(true);
    m_moreButton->setAutoRaise(true);
    m_moreButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_moreButton->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_moreButton->setArrowType(Qt::RightArrow);
    fold->hide();
    connect(m_moreButton, &QToolButton::toggled, this, [this, fold](bool isOpen) {
        fold->setVisible(isOpen);
        m_moreButton->setArrowType(isOpen ? Qt::DownArrow : Qt::RightArrow);
        QTimer::singleShot(0, this, [this, fold] { ensureWidgetVisible(fold, 0, 0); });
    });
    return fold;
}

CheckGroup* SelectionPanel::addGroup(QFormLayout* form, const QString& key, const QString& title, int columns)
{
    auto* group = new CheckGroup(key, columns);
    group->setAccessibleName(title);
    auto* label = new QLabel(title);
    label->setAlignment(Qt::AlignTop);
    label->setContentsMargins(0, 2, 0, 0);
    form->addRow(label, group);
    connect(group, &CheckGroup::changed, this, &SelectionPanel::changed);
    return group;
}

/// It is not remembered: a forgotten batch size would change a published suite's shapes in a later session.
QLineEdit* SelectionPanel::addBatchField()
{
    auto* field = new QLineEdit;
    field->setObjectName("batch");
    field->setValidator(new QRegularExpressionValidator(QRegularExpression("[1-9][0-9]{0,8}"), field));
    field->setClearButtonEnabled(true);
    field->setPlaceholderText(tr("As in each case"));
    field->setToolTip(tr("Replaces the batch size of every ticked layer and case"));
    m_more->addRow(tr("Batch si&ze"), field);
    connect(field, &QLineEdit::textChanged, this, &SelectionPanel::changed);
    return field;
}

QComboBox* SelectionPanel::addFirstVariantBox()
{
    auto* box = new QComboBox;
    box->setObjectName("firstVariant");
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setToolTip(tr("The variant that the others are held against"));
    m_form->addRow(tr("First variant"), box);
    connect(box, &QComboBox::activated, this, &SelectionPanel::changed);
    return box;
}

void SelectionPanel::offerFirstVariants()
{
    const QString chosen = m_firstVariant->currentText();
    m_firstVariant->clear();
    try {
        const Selection race = asVariants(workloads());
        for (const VariantEntry entry : race.variants)
            m_firstVariant->addItem(QString::fromStdString(variantText(race, entry)));
    } catch (const InputError&) { // NOLINT(bugprone-empty-catch): the status bar says what is left to tick
    }
    m_firstVariant->setCurrentIndex(std::max(m_firstVariant->findText(chosen), 0));
}

QLineEdit* SelectionPanel::addGateField()
{
    auto* field = new QLineEdit;
    field->setObjectName("variantGate");
    field->setValidator(new QRegularExpressionValidator(QRegularExpression(R"(\d{1,4}(\.\d{0,3})?%?)"), field));
    field->setPlaceholderText(tr("None, or a percentage"));
    field->setToolTip(tr("Measures until it is clear whether a variant is slower than the first by more than this"));
    m_form->addRow(tr("Gate"), field);
    connect(field, &QLineEdit::textChanged, this, &SelectionPanel::changed);
    return field;
}

bool SelectionPanel::racesVariants() const
{
    return m_form->isRowVisible(m_variants) && !m_variants->ticked().empty();
}

void SelectionPanel::showWhatApplies()
{
    m_form->setRowVisible(m_optimizers, std::ranges::count(m_passes->ticked(), "train") > 0);
    m_form->setRowVisible(m_breakdown, m_layers->model().hasTickedModel());
    // The eight layers of a first start are no variants of each other.
    const auto ticked = static_cast<std::size_t>(m_layers->model().tickedNames().size());
    const bool mayRace =
        ticked <= mostVariants / 2 || (ticked <= mostVariants && m_layers->model().ticked().layers.empty());
    m_form->setRowVisible(m_variants, ticked > 1 && mayRace);
    m_form->setRowVisible(m_firstVariant, racesVariants());
    if (racesVariants())
        offerFirstVariants();
    m_form->setRowVisible(m_gate, racesVariants());

    // A setting that is out of sight must not change a run unnoticed.
    QStringList edited;
    if (!m_batch->text().isEmpty())
        edited << tr("Batch size");
    for (const CheckGroup* group : {m_modes, m_dataTypes, m_threads, m_caches}) {
        if (group->isChanged())
            edited << group->accessibleName();
    }
    QFont font = m_moreButton->font();
    font.setBold(!edited.empty());
    m_moreButton->setFont(font);
    m_moreButton->setText(edited.empty() ? tr("More: batch, modes, types, threads")
                                         : tr("Changed: %1").arg(edited.join(", ")));
    m_moreButton->setToolTip(m_moreButton->text());
}

void SelectionPanel::offerThreads(const Workers& workers)
{
    const Topology& topology = workers.topology();
    const bool isKnown = !workers.platform || workers.platform->machine.logicalCores > 0;
    const int most = std::max(topology.defaultThreads, isKnown ? static_cast<int>(topology.cpus.size()) : 1);
    std::set<int> counts{topology.defaultThreads, most};
    for (int count = 1; count < topology.defaultThreads; count *= 2)
        counts.insert(count);
    std::vector<Choice> choices;
    choices.reserve(counts.size());
    for (const int count : counts) {
        choices.push_back(
            {std::to_string(count), QString::number(count),
             count == topology.defaultThreads ? tr("One thread per physical performance core") : QString()});
    }
    if (workers.platform)
        choices.insert(choices.begin(),
                       {std::to_string(usualThreads), tr("usual"), tr("Each machine's physical performance cores")});
    m_threads->setChoices(choices, {std::to_string(workers.platform ? usualThreads : topology.defaultThreads)});
}

void SelectionPanel::setWorkers(const Workers& workers)
{
    std::vector<Choice> backends(workers.backends.size());
    std::ranges::transform(workers.backends, backends.begin(), choiceOf);
    // A framework takes seconds to start in every round, and a first run should be quick.
    std::vector<std::string> quick = workers.names();
    std::erase_if(quick, needsPython);
    m_found = workers.backends;
    m_backends->setChoices(backends, quick);
    offerDevices(workers);
    offerModes(workers);
    offerThreads(workers);
}

/// A model's own runtime is what the others are to be held against.
void SelectionPanel::tickBackendsFor(WorkloadKind kind)
{
    for (const BackendSpec& spec : backendTable()) {
        if (spec.takes(kind))
            m_backends->tick(spec.id);
    }
    for (const BackendInfo& backend : m_found) {
        if (backend.takes(kind))
            m_backends->tick(backend.name);
    }
}

/// With nothing to choose, the row is hidden, which stands for each backend's default.
void SelectionPanel::offerModes(const Workers& workers)
{
    std::vector<Choice> modes = offeredValuesOf(workers.backends, &Description::modes);
    std::ranges::stable_sort(modes, {}, [](const Choice& mode) { return std::ranges::find(knownModes, mode.name); });
    QString exceptions;
    for (const BackendSpec& spec : backendTable()) {
        if (!spec.modes.empty() && spec.modes[0].name != "graph")
            exceptions += tr("%1 for %2, ").arg(spec.modes[0].name.c_str(), backendTitle(spec.id).c_str());
    }
    if (modes.size() > 1) {
        modes.insert(modes.begin(), {std::string(usualMode), tr("usual"),
                                     tr("Each backend's default: %1graph for the others").arg(exceptions)});
    }
    m_more->setRowVisible(m_modes, modes.size() > 1);
    if (modes.size() > 1)
        m_modes->setChoices(modes, {modes.front().name});
}

void SelectionPanel::offerDataTypes()
{
    const std::vector<std::string> names = m_backends->ticked();
    std::vector<BackendInfo> ticked = m_found;
    std::erase_if(ticked, [&](const BackendInfo& backend) { return std::ranges::count(names, backend.name) == 0; });
    const std::vector<Choice> offered = offeredValuesOf(m_found, &Description::dataTypes);
    std::vector<Choice> choices = offeredValuesOf(ticked, &Description::dataTypes);
    for (const std::string_view known : dataTypeNames.names) {
        if (std::ranges::count(choices, known, &Choice::name) > 0)
            continue;
        const QString title = QString::fromUtf8(QByteArrayView(known));
        const auto elsewhere = std::ranges::find(offered, known, &Choice::name);
        const QString why = elsewhere == offered.end()
                                ? tr("No backend has %1 on this machine.").arg(title)
                                : tr("No ticked backend has %1. These have it: %2.").arg(title, elsewhere->tooltip);
        choices.push_back({std::string(known), title, why, why});
    }
    std::ranges::stable_sort(choices, {},
                             [](const Choice& type) { return std::ranges::find(dataTypeNames.names, type.name); });
    m_dataTypes->setChoices(choices, {choices.front().name});
}

void SelectionPanel::offerDevices(const Workers& workers)
{
    std::map<std::string, std::string> names{{std::string(cpuDevice), workers.machine().processor}};
    QString noGpu = tr("No backend has found a GPU.");
    for (const BackendInfo& backend : workers.backends) {
        for (const Device& device : backend.description.devices)
            names.emplace(device.id, device.name);
        if (const std::optional<Reason>& reason = backend.description.unavailable)
            noGpu = QString::fromStdString(reasonText(*reason));
    }
    std::vector<Choice> choices;
    std::vector<std::string> all;
    for (const auto& [device, name] : names) {
        choices.push_back({device, QString::fromStdString(deviceTitle(device)), QString::fromStdString(name)});
        all.push_back(device);
    }
    if (choices.size() == 1)
        choices.push_back(
            {.name = std::string(everyGpu), .title = tr("GPU (none)"), .tooltip = noGpu, .obstacle = noGpu});
    m_devices->setChoices(choices, all);
}

Selection SelectionPanel::workloads() const
{
    Selection selection = m_layers->model().ticked();
    selection.models = modelsOf(casesOf(selection.sweeps));
    if (!selection.hasLayers() && selection.files.empty())
        throw InputError(tr("Tick a layer, or add a case.").toStdString());
    if (!selection.layers.empty())
        selection.shapes = valuesOf(required(m_shapes, tr("Tick a shape.")), shapeSizeNames);
    if ((selection.hasLayers() || selection.hasUsersModel()) && m_batch->hasAcceptableInput())
        selection.batch = m_batch->text().toInt();
    return selection;
}

void SelectionPanel::addContenders(Selection& selection) const
{
    selection.backends = required(m_backends, tr("Tick a backend."));
    selection.devices = required(m_devices, tr("Tick a device."));
    if (m_more->isRowVisible(m_modes))
        selection.modes = required(m_modes, tr("Tick a mode."));
    selection.dataTypes = required(m_dataTypes, tr("Tick a data type."));
}

Selection SelectionPanel::selection() const
{
    Selection selection = workloads();
    for (FileSweep& sweep : selection.files)
        sweep.file = reopened(sweep.file);
    if (racesVariants()) {
        selection = asVariants(selection);
        std::vector<VariantEntry>& variants = selection.variants;
        if (const int first = m_firstVariant->currentIndex(); first > 0 && first < std::ssize(variants))
            std::rotate(variants.begin(), variants.begin() + first, variants.begin() + first + 1);
    }
    addSettings(selection);
    return selection;
}

void SelectionPanel::addSettings(Selection& selection) const
{
    selection.passes = valuesOf(required(m_passes, tr("Tick a pass.")), passNames);
    if (m_form->isRowVisible(m_optimizers))
        selection.optimizers = valuesOf(required(m_optimizers, tr("Tick an optimizer.")), optimizerNames);
    const std::vector<std::string> ofModels =
        m_form->isRowVisible(m_breakdown) ? m_breakdown->ticked() : std::vector<std::string>();
    selection.breakdown =
        std::ranges::count(ofModels, "layers") > 0 &&
        std::ranges::any_of(selection.sweeps, [](const Sweep& sweep) { return sweep.cases.front().model != nullptr; });
    selection.profile = std::ranges::count(ofModels, "nodes") > 0;
    if (racesVariants())
        selection.gatePercent = percentIn(m_gate->text().toStdString());
    addContenders(selection);
    for (const std::string& count : required(m_threads, tr("Tick a thread count.")))
        selection.threads.push_back(std::stoi(count));
    const auto isTicked = [ticked = m_caches->ticked()](const char* name) {
        return std::ranges::count(ticked, name) > 0;
    };
    selection.cache = isTicked("cold") ? CacheState::Cold : CacheState::Hot;
    if (isTicked("memory") && isTicked("cached"))
        throw InputError(tr("Weights come from memory or are cached. Tick only one of the two.").toStdString());
    if (isTicked("memory") || isTicked("cached"))
        selection.weights = isTicked("memory") ? WeightPlace::Memory : WeightPlace::Cached;
}

} // namespace layerbench
