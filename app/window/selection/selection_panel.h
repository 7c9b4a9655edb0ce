/// The left side of the window: all that says what to measure.
#pragma once

#include "app/window/selection/layer_picker.h"
#include "core/planning/selection/selection.h"
#include "core/workers/backends.h"

#include <QComboBox>
#include <QFormLayout>
#include <QScrollArea>
#include <QToolButton>

class QLineEdit;

namespace layerbench {

class CheckGroup;

class SelectionPanel : public QScrollArea
{
    Q_OBJECT

public:
    explicit SelectionPanel(QWidget* parent = nullptr);

    /// Fills in the backends, and the devices, modes and data types that they have.
    void setWorkers(const Workers& workers);
    /// Throws InputError, which says what is left to tick.
    Selection selection() const;
    /// These two give a part of it each: what a suite holds, and the backends, devices, modes and data types.
    Selection workloads() const;
    void addContenders(Selection& selection) const;
    /// All but the workloads.
    void addSettings(Selection& selection) const;

    LayerPicker& layers() { return *m_layers; }

    QSize minimumSizeHint() const override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void changed();

private:
    CheckGroup* addGroup(QFormLayout* form, const QString& key, const QString& title, int columns);
    QWidget* foldAway();
    void offerThreads(const Workers& workers);
    void showWhatApplies();
    void offerDevices(const Workers& workers);
    void offerModes(const Workers& workers);
    void offerDataTypes();
    void tickBackendsFor(WorkloadKind kind);
    QLineEdit* addBatchField();
    QComboBox* addFirstVariantBox();
    void offerFirstVariants();
    QLineEdit* addGateField();
    bool racesVariants() const;

    QFormLayout* m_form = new QFormLayout;
    LayerPicker* m_layers = new LayerPicker;
    CheckGroup* m_shapes = addGroup(m_form, "shapes", tr("Shapes"), 3);
    CheckGroup* m_backends = addGroup(m_form, "backends", tr("Backends"), 1);
    CheckGroup* m_devices = addGroup(m_form, "devices", tr("Devices"), 2);
    CheckGroup* m_passes = addGroup(m_form, "passes", tr("Passes"), 1);
    CheckGroup* m_optimizers = addGroup(m_form, "optimizers", tr("Optimizers"), 1);
    CheckGroup* m_breakdown = addGroup(m_form, "breakdown", tr("Models"), 1);
    CheckGroup* m_variants = addGroup(m_form, "variants", tr("Variants"), 1);
    QComboBox* m_firstVariant = addFirstVariantBox();
    QLineEdit* m_gate = addGateField();
    QToolButton* m_moreButton = new QToolButton;
    QFormLayout* m_more = new QFormLayout; ///< the rarer settings
    QLineEdit* m_batch = addBatchField();
    CheckGroup* m_modes = addGroup(m_more, "modes", tr("Modes"), 2);
    CheckGroup* m_dataTypes = addGroup(m_more, "dataTypes", tr("Data types"), 3);
    CheckGroup* m_threads = addGroup(m_more, "threads", tr("Threads"), 4);
    CheckGroup* m_caches = addGroup(m_more, "caches", tr("Caches"), 1);
    std::vector<BackendInfo> m_found;
};

} // namespace layerbench
