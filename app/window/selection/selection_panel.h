/// The left side of the window: all that says what to measure.
#pragma once

#include "core/planning/selection/selection.h"
#include "core/workers/backends.h"

#include <QScrollArea>

class QFormLayout;
class QLineEdit;

namespace layerbench {

class CheckGroup;
class LayerPicker;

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
    QLineEdit* addBatchField();

    QFormLayout* m_form;
    LayerPicker* m_layers;
    CheckGroup* m_shapes;
    QLineEdit* m_batch;
    CheckGroup* m_passes;
    CheckGroup* m_optimizers;
    CheckGroup* m_breakdown;
    CheckGroup* m_backends;
    CheckGroup* m_devices;
    CheckGroup* m_modes;
    CheckGroup* m_dataTypes;
    CheckGroup* m_threads;
    CheckGroup* m_caches;
    std::vector<BackendInfo> m_found;
};

} // namespace layerbench
