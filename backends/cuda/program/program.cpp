#include "backends/cuda/program/program.h"

#include "backends/cuda/device/recording.h"
#include "backends/cuda/device/trials.h"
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
    return {{allocateBytes(bytesOf(type, elementCount(shape))), type}, shape};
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

void Program::addFirstSupported(std::initializer_list<Way> ways)
{
    std::exception_ptr failure;
    for (const Way& way : ways) {
        failure = failureOf(way);
        if (!failure)
            return;
    }
    giveUp(failure);
}

void Program::addFastest(std::initializer_list<Way> ways)
{
    const std::string question = m_question;
    const auto failureOfWay = [&](int number) {
        m_question = Message("%1, way %2").arg(question, number);
        std::exception_ptr failure = failureOf(std::span(ways)[number]);
        m_question = question;
        return failure;
    };
    if (const std::optional<int> known = m_context.choices().answerTo(question); known) {
        // No other way may step in, since that would be timed without a check.
        if (const std::exception_ptr failure = failureOfWay(*known))
            giveUp(failure);
        return;
    }

    const State before = m_state;
    std::vector<std::pair<int, State>> built;
    std::exception_ptr failure;
    for (int number = 0; number < std::ssize(ways); ++number) {
        if (!built.empty() && !isMemoryAmple())
            m_hasLeftOutWays = true;
        else if (const std::exception_ptr own = failureOfWay(number))
            failure = own;
        else
            built.emplace_back(number, std::exchange(m_state, before));
    }
    // Only now, since a later way can move the shared workspace, whose address a CUDA Graph keeps.
    std::vector<Step> trials;
    if (built.size() > 1) {
        std::erase_if(built, [&](const auto& way) {
            const std::exception_ptr own = failureOf([&] { trials.push_back(trialOf(way.second)); });
            failure = own ? own : failure;
            return own != nullptr;
        });
    }
    if (built.empty())
        giveUp(failure);
    auto& [number, state] = built[fastestOf(m_context, trials)];
    m_state = std::move(state);
    m_context.choices().keep(question, number);
}

std::exception_ptr Program::failureOf(const Way& work)
{
    const State before = m_state;
    try {
        work();
        return nullptr;
    } catch (const Failure& failure) {
        // A way can have ways of its own, whose errors are known already.
        if (failure.status() == Status::Failed && failure.reason().detail != joined(m_errors, "; "))
            addName(m_errors, failure.reason().detail);
        if (failure.status() == Status::OutOfMemory)
            m_lackOfMemory = std::current_exception();
        // Its trials may still use its memory. After an error that sticks, the wait fails too.
        if (const cudaError_t status = cudaStreamSynchronize(m_context.stream()); status != cudaSuccess) {
            addName(m_errors, statusText(status));
            throw Failure(Status::Failed, {reasons::libraryError, joined(m_errors, "; ")});
        }
        m_state = before;
        m_runsNow = false;
        return std::current_exception();
    }
}

void Program::giveUp(const std::exception_ptr& last) const
{
    if (!m_lackOfMemory && !m_errors.empty())
        throw Failure(Status::Failed, {reasons::libraryError, joined(m_errors, "; ")});
    std::rethrow_exception(m_lackOfMemory ? m_lackOfMemory : last);
}

Program::Step Program::trialOf(const State& with) const
{
    std::vector<Step> steps(with.forward.begin() + std::ssize(m_state.forward), with.forward.end());
    steps.insert(steps.end(), with.backward.begin() + std::ssize(m_state.backward), with.backward.end());
    Step launches = [steps = std::move(steps)] { runAll(steps); };
    Step call = m_context.replays() ? recordGraph(m_context, launches) : std::move(launches);
    call();
    m_context.synchronize();
    return call;
}

void Program::forward()
{
    runAll(m_state.forward);
}

void Program::backward()
{
    runAll(m_state.backward);
}

KernelName Program::implementation() const
{
    const std::string own = joined(m_state.ownKernels, ", ");
    if (m_state.calls.empty())
        return {"own kernel: " + own, Origin::Own};
    // Kernels of ours that only assist a call of the library are named after it.
    const std::string calls = joined(m_state.calls, ", ") + (own.empty() ? "" : ", with our " + own);
    if (m_state.isComposed)
        return KernelName::composed(calls);
    return {calls, own.empty() ? Origin::Library : Origin::Composed};
}

std::optional<Reason> Program::warning() const
{
    std::vector<std::string> causes = m_errors;
    if (m_lackOfMemory || m_hasLeftOutWays)
        causes.emplace_back("There was no memory for another way, which may be faster");
    if (causes.empty())
        return std::nullopt;
    return Reason{reasons::workaround, joined(causes, "; ")};
}

void Program::addStep(Step step)
{
    if (m_runsNow)
        step();
    else
        (m_state.isBackward ? m_state.backward : m_state.forward).push_back(std::move(step));
}

} // namespace layerbench::cuda
