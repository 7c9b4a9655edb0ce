#include "app/window/dialogs/model_dialogs.h"

#include "app/window/dialogs/function_dialog.h"
#include "app/window/dialogs/onnx_dialog.h"
#include "app/window/widgets/widgets.h"
#include "core/planning/selection/model_files.h"
#include "core/planning/workloads/workloads.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>

namespace layerbench {
namespace {

/// Nothing where the user chooses the whole model, which is offered if `canRunWhole`.
std::optional<std::vector<Sweep>> offerKnownLayers(const QString& text, const std::vector<Case>& known,
                                                   bool canRunWhole, QWidget* parent)
{
    QMessageBox box(canRunWhole ? QMessageBox::Question : QMessageBox::Warning,
                    QCoreApplication::translate("Models", "Unknown Layers"), {}, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.setText(text);
    QPushButton* whole = canRunWhole
                             ? box.addButton(QCoreApplication::translate("Models", "Run It on the &Keras Backends"),
                                             QMessageBox::AcceptRole)
                             : nullptr;
    QPushButton* singly =
        box.addButton(QCoreApplication::translate("Models", "&Time the Known Layers Singly (%1)").arg(known.size()),
                      QMessageBox::AcceptRole);
    singly->setEnabled(!known.empty());
    box.setDefaultButton(whole ? whole : singly);
    box.exec();
    if (whole && box.clickedButton() == whole)
        return std::nullopt;
    std::vector<Sweep> cases;
    if (box.clickedButton() == singly)
        std::ranges::transform(known, std::back_inserter(cases), sweepOfOne);
    return cases;
}

std::vector<Sweep> caseWithShapes(const ModelPointer& model, const QString& file, QWidget* parent)
{
    if (!needsInputShapes(*model))
        return {parseSweep(modelCaseText(*model), {model})};
    std::vector<Sweep> cases;
    const QString prompt =
        QCoreApplication::translate(
            "Models", "The model leaves sizes open: %1\nIts input's shape without the batch, such as 224x224x3:")
            .arg(QString::fromStdString(model->layer.preset(ShapeSize::Normal).text));
    for (QString typed; cases.empty();) {
        bool isAccepted = false;
        typed = QInputDialog::getText(parent, QCoreApplication::translate("Models", "Input Shape") + " – " + file,
                                      prompt, QLineEdit::Normal, typed, &isAccepted);
        if (!isAccepted)
            break;
        attempt(parent,
                [&] { cases = {parseSweep(modelCaseText(*model, parseInputShapes(typed.toStdString())), {model})}; });
    }
    return cases;
}

} // namespace

std::vector<Sweep> askAboutModel(const QString& path, QWidget* parent)
{
    const QString file = QFileInfo(path).fileName();
    try {
        if (const std::optional<std::vector<Sweep>> cases = decoderCasesIn(path))
            return *cases;
        const ModelPointer model = loadModel(path);
        std::optional<std::vector<Sweep>> singles;
        if (model->kerasOnly && !model->kerasOnly->knownLayers.empty()) {
            std::vector<Case> known;
            for (const std::string& text : model->kerasOnly->knownLayers)
                known.push_back(parseCase(text));
            const std::string lack = translate("Models", "LayerBench has no ops for %1").arg(model->kerasOnly->lack);
            singles = offerKnownLayers(file + u'\n' + QString::fromStdString(lack), known, true, parent);
        }
        return singles ? *singles : caseWithShapes(model, file, parent);
    } catch (const UnknownLayers& unknown) {
        return offerKnownLayers(file + u'\n' + QString::fromUtf8(unknown.what()), unknown.known(), false, parent)
            .value_or(std::vector<Sweep>());
    } catch (const InputError& error) {
        showError(parent, QString::fromUtf8(error.what()));
        return {};
    }
}

std::optional<FileSweep> askAboutUsersModel(const QString& path, WorkloadKind kind, QWidget* parent)
{
    const QString title = QCoreApplication::translate("Files", "Add Model");
    FileSweep sweep{{.path = QFileInfo(path).absoluteFilePath(), .kind = kind}};
    if (traitsOf(kind).holdsCode)
        return askForFunction(title, sweep, parent);
    if (!attempt(parent, [&] { sweep.file = fileKindOf(kind).open(path, {}); }))
        return std::nullopt;
    const bool leavesSizesOpen = !std::ranges::all_of(sweep.file.onnx.openSizes, &OpenSize::isBatch);
    return leavesSizesOpen ? askForOnnxInputs(title, sweep, parent) : sweep;
}

std::optional<FileSweep> askToEditModel(const FileSweep& start, QWidget* parent)
{
    const QString title = QCoreApplication::translate("Models", "Edit Model");
    return traitsOf(start.file.kind).holdsCode ? askForFunction(title, start, parent)
                                               : askForOnnxInputs(title, start, parent);
}

} // namespace layerbench
