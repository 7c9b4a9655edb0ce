/// A graph made ready on an engine: its tensors, its kernels, and the order in which they run.
#pragma once

#include "backends/runtime/executor/buffer_pool.h"
#include "backends/runtime/executor/profiler.h"
#include "backends/runtime/executor/trainer.h"
#include "backends/runtime/rewriting/rewriting.h"

namespace layerbench {

class Plan
{
public:
    /// Allocates the given tensors, and fills them: from the folder's files if there is one, and else seeded.
    /// With the graph of a slice, a call runs that on one part of the batch after the other.
    Plan(Engine& engine, Graph graph, Pass pass, Mode mode, std::string tensorFolder = {},
         const std::optional<Graph>& slice = std::nullopt);
    /// Another of the same case, with weights of its own and the same inputs. This one must outlive it, must have no
    /// slices, and must not be built yet.
    std::unique_ptr<Plan> copy() const;

    /// Creates the kernels, and allocates the gradients and the pool's buffers. This is the set-up that is reported,
    /// which our own making of data has no part in.
    void build();

    /// Launches one call, which may still be running on return.
    void call() const { m_call(); }

    /// The same work, to be run piece by piece. The plan must outlive it.
    PiecewiseCall piecewise() const;

    /// Calls the plan on poisoned outputs, and sketches what it wrote. A folder gets the whole tensors, and the plan.
    Answer answer(const CheckScope& scope, const std::string& folder = {});

    Implementation implementation() const;
    /// That of the first kernel that has one.
    std::optional<Reason> warning() const;

private:
    /// One op, or several that are fused.
    struct Step
    {
        std::unique_ptr<Kernel> kernel;
        KernelTensors renewed; ///< in eager mode, its tensors
        /// Add this kernel's input gradients to those that later ops made for the same tensors.
        std::vector<Step> gradientSums;
        bool hasBackward = false;
        std::span<const Node> nodes;
    };

    /// With an original, its tensors stand in for the folder's.
    Plan(Engine& engine, Graph graph, Pass pass, Mode mode, std::string tensorFolder, const std::optional<Graph>& slice,
         const Plan* original);

    std::string kernelNames() const;
    /// Whose code does the main work of a call.
    Origin origin() const;

    // In plan_data.cpp.
    void copyGivenTensors(const Plan& original);
    void loadGivenTensors(const std::vector<FoldedNorm>& folds);
    /// Holds all examples of a given tensor or of an output.
    Tensor& whole(TensorId tensor) const;
    void restartTraining();
    /// So that the next call is the first from each noise op's seed, or else the second, which a check compares.
    void seedDraws(bool isSecondCall);
    void fillUpstreams(const CheckScope& scope);
    void poisonOutputs();
    std::vector<float> download(const AnswerPart& part) const;
    TensorSketch sketch(const AnswerPart& part, const CheckScope& scope, const std::string& folder) const;
    Answer drawnAnswer(const CheckScope& scope);
    void writeSteps(const std::string& path) const;

    Tensor* allocate(TensorInfo info, TensorRole role);
    Tensor* view(const Tensor& tensor, TensorInfo info);
    /// One for each node.
    std::vector<BoundOp> bind();
    /// Finds memory for what these nodes write, if they are to be one kernel. Gives the pool's buffer, if it took one.
    const Tensor* place(std::span<BoundOp> ops, std::size_t first);
    /// The buffer of the operand that these nodes add to a product, if they may overwrite it.
    const Tensor* bufferToAddTo(std::span<const Node> nodes, std::size_t first) const;
    /// Whether an operand's gradient is the output's own, so that a view will do and no kernel need write it.
    bool passesGradientOn(const Node& node, std::size_t operand) const;
    void addGradient(TensorId tensor, Tensor* gradient, std::vector<BoundOp>& sums);
    Step longestStep(std::vector<BoundOp>& bound, std::size_t first);
    Step stepOf(const BoundOp& op);
    void discardPackedWeights(const Step& step, const std::vector<int>& readings);
    void runForward(const Step& step) const;
    void runBackward(const Step& step) const;
    /// These two do nothing without slices.
    void readSlices(Index number) const;
    void writeSlices(Index number) const;
    void launch() const;
    void launchSlices() const;

    Engine& m_engine;
    Graph m_case;  ///< as it was given
    Graph m_graph; ///< as it runs: rewritten, and perhaps of a slice
    Index m_slices = 1;
    Pass m_pass;
    Mode m_mode;
    std::string m_tensorFolder;
    std::optional<BufferPool> m_pool; ///< for a model's inference
    std::vector<std::unique_ptr<Tensor>> m_storage;
    std::vector<Tensor*> m_written; ///< by calls
    std::vector<Tensor*> m_values;
    std::map<TensorId, Tensor*> m_wholes; ///< of the inputs and outputs, if there are slices
    std::vector<Tensor*> m_gradients;     ///< null where there is none
    std::vector<Tensor*> m_upstreams;
    std::vector<Step> m_steps;
    std::optional<Trainer> m_trainer;
    bool m_hasFused = false;
    std::function<void()> m_call;
};

} // namespace layerbench
