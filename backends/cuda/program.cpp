#include "backends/cuda/program.h"

#include "core/text/strings.h"

#include <utility>

namespace layerbench::cuda {
namespace {

void addName(std::vector<std::string>& names, std::string_view name)
{
    if (std::ranges::find(names, name) == names.end())
        names.emplace_back(name);
}

void runAll(const std::vector<Program::Step>& steps)
{
    for (const Program::Step& step : steps)
        step();
}

} // namespace

void* Program::allocateBytes(std::size_t bytes)
{
    if (bytes == 0)
        return nullptr;
    void* memory = m_state.memory.emplace_back(m_context.allocate(bytes)).get();
    check(cudaMemsetAsync(memory, 0, bytes, m_context.stream()), "cudaMemsetAsync");
    return memory;
}

View Program::allocate(const Shape& shape, DataType type)
{
    return {{allocateBytes(static_cast<std::size_t>(elementCount(shape)) * bytesOf(type)), type}, shape};
}

void Program::add(const OwnKernel& kernel)
{
    if (!m_runsNow)
        addName(m_state.ownKernels, ownKernelNames.at(kernel.index()));
    addStep([kernel, type = m_context.dataType(), stream = m_context.stream()] {
        check(launch(kernel, type, stream), "cudaLaunchKernel");
    });
}

void Program::addCall(const std::string& name, Step call)
{
    call();
    check(cudaStreamSynchronize(m_context.stream()), name);
    addName(m_state.calls, name);
    addStep(std::move(call));
}

void Program::addClear(const View& view)
{
    addStep([memory = view.array.data, bytes = view.byteSize(), stream = m_context.stream()] {
        check(cudaMemsetAsync(memory, 0, bytes, stream), "cudaMemsetAsync");
    });
}

void Program::prepare(bool isConstant, const std::function<void()>& addSteps)
{
    const bool before = std::exchange(m_runsNow, isConstant);
    addSteps();
    m_runsNow = before;
}

void Program::addFirstSupported(std::initializer_list<std::function<void()>> ways)
{
    const State before = m_state;
    for (const std::function<void()>& way : ways) {
        try {
            way();
            return;
        } catch (const Failure& failure) {
            if (failure.status() == Status::OutOfMemory)
                throw;
            // A way can have ways of its own, whose errors are known already.
            if (failure.status() != Status::Unsupported && failure.reason().detail != joined(m_errors, "; "))
                addName(m_errors, failure.reason().detail);
            // Its trials may still use its memory. After an error that sticks, the wait fails too.
            const cudaError_t status = cudaStreamSynchronize(m_context.stream());
            if (status != cudaSuccess)
                addName(m_errors, statusText(status));
            if (status != cudaSuccess || &way == ways.end() - 1) {
                if (m_errors.empty())
                    throw;
                throw Failure(Status::Failed, {reasons::libraryError, joined(m_errors, "; ")});
            }
            m_state = before;
            m_runsNow = false;
        }
    }
}

void Program::forward()
{
    runAll(m_state.forward);
}

void Program::backward()
{
    runAll(m_state.backward);
}

std::string Program::implementation() const
{
    const std::string own = joined(m_state.ownKernels, ", ");
    if (m_state.calls.empty())
        return "own kernel: " + own;
    return (m_state.isComposed ? "composed: " : "") + joined(m_state.calls, ", ") +
           (own.empty() ? "" : ", with our " + own);
}

std::optional<Reason> Program::warning() const
{
    if (m_errors.empty())
        return std::nullopt;
    return Reason{reasons::workaround, joined(m_errors, "; ")};
}

void Program::addStep(Step step)
{
    if (m_runsNow)
        step();
    else
        (m_state.isBackward ? m_state.backward : m_state.forward).push_back(std::move(step));
}

} // namespace layerbench::cuda
