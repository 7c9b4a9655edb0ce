/// The left side of the window: all that says what to measure.
#pragma once

#include "app/window/selection/layer_picker.h"
#include "core/planning/selection/selection.h"
#include "core/workers/backends.h"

#include <QFormLayout>
#include <QScrollArea>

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

    LayerPicker& layers() { return *m_layers; }

    QSize minimumSizeHint() const override;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void changed();

private:
    CheckGroup* addGroup(const QString& key, const QString& title, int columns);
    void offerThreads();
    void showWhatApplies();
    void offerDevices(const Workers& workers);
    void offerModes(const Workers& workers);
    void offerDataTypes();
    void tickBackendsFor(WorkloadKind kind);
    QLineEdit* addBatchField();

    QFormLayout* m_form = new QFormLayout;
    LayerPicker* m_layers = new LayerPicker;
    CheckGroup* m_shapes = addGroup("shapes", tr("Shapes"), 3);
    QLineEdit* m_batch = addBatchField();
    CheckGroup* m_passes = addGroup("passes", tr("Passes"), 1);
    CheckGroup* m_optimizers = addGroup("optimizers", tr("Optimizers"), 1);
    CheckGroup* m_breakdown = addGroup("breakdown", tr("Models"), 1);
    CheckGroup* m_backends = addGroup("backends", tr("Backends"), 1);
    CheckGroup* m_devices = addGroup("devices", tr("Devices"), 2);
    CheckGroup* m_modes = addGroup("modes", tr("Modes"), 2);
    CheckGroup* m_dataTypes = addGroup("dataTypes", tr("Data types"), 3);
    CheckGroup* m_threads = addGroup("threads", tr("Threads"), 4);
    CheckGroup* m_caches = addGroup("caches", tr("Caches"), 1);
    std::vector<BackendInfo> m_found;
};

} // namespace layerbench
