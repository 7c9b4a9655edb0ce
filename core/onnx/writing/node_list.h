/// The nodes and initializers of an ONNX graph that is being written. Tensors go by their names.
#pragma once

#include "core/onnx/writing/layout.h"
#include "core/protocol/implementation.h"

#include <onnx/onnx_pb.h>

#include <functional>
#include <map>
#include <set>

namespace layerbench::writing {

using Name = std::string;
using Names = std::vector<Name>;

struct Attribute
{
    std::string name;
    std::variant<Index, double, std::string, Shape, std::vector<float>, std::vector<std::string>> value;
};
using Attributes = std::vector<Attribute>;

/// A weight's numbers are made only when it is stored, so that one weight at a time is held twice.
using Numbers = std::function<std::vector<float>()>;

inline constexpr auto runtimesDomain = "com.microsoft"; ///< of the ops that only ONNX Runtime has

class NodeList
{
public:
    Name add(const std::string& type, const Names& inputs, const Attributes& attributes = {});
    Names addWithOutputs(const std::string& type, const Names& inputs, std::size_t count, const Attributes& attributes);
    /// For an op whose outputs are optional: only the one with this number is computed.
    Name addWithOutput(const std::string& type, const Names& inputs, std::size_t number, const Attributes& attributes);
    /// Of an op of ONNX Runtime's own.
    Names addOfRuntime(const std::string& type, const Names& inputs, std::size_t count, const Attributes& attributes);
    /// Into equal parts.
    Names split(const Name& tensor, Index axis, std::size_t count);

    Name constant(const std::string& stem, Shape shape, Numbers numbers);
    Name filled(const Shape& shape, double number);
    Name scalar(double number) { return filled({}, number); }
    Name floats(std::vector<float> numbers);
    Name integers(const Shape& numbers);
    Name integer(Index number);
    Name truth();
    /// Of any type.
    Name stored(const std::string& stem, onnx::TensorProto::DataType type, const Shape& shape,
                std::span<const std::byte> bytes);
    /// Empty unless the tensor is a constant of floats.
    Numbers numbersOf(const Name& tensor) const;

    /// These write no node where none is needed, and turn a constant into another.
    Name reshape(const Name& tensor, const Shape& from, const Shape& to);
    Name transpose(const Name& tensor, const Shape& from, const Layout& axes);

    /// Starts the nodes of the next op. It counts as composed if more than one of them computes anything.
    void beginOp() { m_kernelCounts.push_back(0); }
    /// The user's name for the next nodes.
    void setNextOwner(std::string owner) { m_owner = std::move(owner); }
    /// They also do the work of this one.
    void addOwner(const std::string& owner) { m_owner += m_owner.empty() ? owner : '\n' + owner; }
    /// The runtime knows the present op's nodes as the pattern that exporters write for it, and fuses them.
    void countAsOneKernel() { m_fusedOps.insert(m_kernelCounts.size() - 1); }

    /// Stores what the results need, and gives them the outputs' names. Throws unsupported() if that is too large.
    Origin finish(onnx::GraphProto& graph, const Names& results, const Names& outputs);

private:
    struct Constant
    {
        Shape shape;
        Numbers numbers;
    };
    struct Entry
    {
        onnx::NodeProto node;
        std::size_t op = 0;
    };

    Name freshName(const std::string& stem);
    /// Makes a tensor only the first time that its key comes up.
    Name once(const std::string& key, const std::function<Name()>& make);
    Name smallConstant(onnx::TensorProto tensor);
    void nameOutputs(const Names& results, const Names& outputs);
    /// Gives the tensors that are still read.
    std::set<Name> dropUnneededNodes(const Names& outputs);
    void storeConstants(onnx::GraphProto& graph, const std::set<Name>& needed);

    std::vector<Entry> m_nodes;
    std::map<Name, Constant> m_constants;
    std::map<Name, onnx::TensorProto> m_storedConstants; ///< of other types than float
    std::map<std::string, Name> m_made;
    std::map<Name, std::pair<Name, Shape>> m_reshapeSources;
    std::vector<int> m_kernelCounts{0};
    std::set<std::size_t> m_fusedOps;
    std::size_t m_nameCount = 0;
    std::string m_owner;
};

} // namespace layerbench::writing
