/// Ops of cuDNN's graph interface, from their tensors to one call that runs them all.
#pragma once

#include "backends/cuda/program/program.h"

namespace layerbench::cuda {

/// One of cuDNN's descriptors, which lives as long as its graph's call.
class GraphDescriptor
{
public:
    explicit GraphDescriptor(cudnnBackendDescriptor_t raw) : m_raw(raw) {}

    cudnnBackendDescriptor_t raw() const { return m_raw; }

    template <typename Values>
    const GraphDescriptor& setAll(cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type,
                                  const Values& values) const
    {
        check(cudnnBackendSetAttribute(m_raw, name, type, std::ssize(values), static_cast<const void*>(values.data())),
              "cudnnBackendSetAttribute");
        return *this;
    }
    template <typename Value>
    const GraphDescriptor& set(cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type, Value value) const
    {
        return setAll(name, type, std::array{value});
    }
    const GraphDescriptor& set(cudnnBackendAttributeName_t name, const GraphDescriptor& value) const
    {
        return set(name, CUDNN_TYPE_BACKEND_DESCRIPTOR, value.m_raw);
    }
    GraphDescriptor finalized() const;

private:
    cudnnBackendDescriptor_t m_raw;
};

struct GraphTensor
{
    GraphDescriptor descriptor;
    Shape shape;
};

/// Making one compiles its kernels. So the blocks of a model, and the copies of a case's weights, share it.
struct GraphPlan
{
    GraphDescriptor descriptor;
    std::vector<std::shared_ptr<void>> owned;
};

class GraphCall
{
public:
    explicit GraphCall(Program& program) : m_program(program) {}

    GraphDescriptor make(cudnnBackendDescriptorType_t kind);

    GraphTensor stored(const View& view);
    /// Of elements that no Array can describe.
    GraphTensor stored(const View& view, cudnnDataType_t type) { return describe(view, type, Place::Device); }
    /// One number of four axes, which is passed from the host.
    GraphTensor constant(float value);
    /// What only passes from op to op. The view gives its shape and its strides.
    GraphTensor transient(const View& layout, cudnnDataType_t type);

    /// Ops come in an order in which they could run.
    void addOp(const GraphDescriptor& op);
    /// Adds the call to the program. Throws unsupported() where cuDNN has no engine for these ops. Calls with the
    /// same name and the same tensors must have the same ops.
    void add(const std::string& name);

private:
    enum class Place { Device, Host, Nowhere };

    GraphTensor describe(const View& view, cudnnDataType_t type, Place place);
    std::shared_ptr<const GraphPlan> sharedPlan(const std::string& name);
    GraphDescriptor firstPlan(const GraphDescriptor& graph);

    Program& m_program;
    std::vector<std::shared_ptr<void>> m_owned; ///< descriptors and constants
    std::vector<cudnnBackendDescriptor_t> m_ops;
    std::string m_tensorsText;
    Index m_lastId = 0;
    Shape m_ids; ///< of the tensors that have an address
    std::vector<void*> m_addresses;
};

} // namespace layerbench::cuda
