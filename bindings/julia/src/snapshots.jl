"""
    Triadic.save(path, engine)
    Triadic.save(engine) -> Vector{UInt8}

A snapshot. Going on from it, in any language, gives exactly what never stopping would have. A file
is replaced wholly and durably, or not at all.
"""
save(path::AbstractString, engine::Engine) = @on engine save_to_path(path::Cstring)

function save(engine::Engine)
    size = Ref{UInt64}()
    bytes = made(out -> @on engine save_to_memory(out::Ref{Handle}, size::Ref{UInt64}))
    return owning(bytes -> copy(borrowed(UInt8, bytes, size[])), free_bytes, bytes)
end

"""
    Triadic.load(path_or_bytes; memory_limit, threads, outline)

The engine in a snapshot. With `outline = true` it loads at once, and has only its spectrum, summary
and parameters.
"""
function load(snapshot::Union{AbstractString,Vector{UInt8}};
              memory_limit = nothing, threads = nothing, outline = nothing)
    engine = make_engine("load", (; memory_limit, threads, outline)) do options, out
        if snapshot isa AbstractString
            @call load_from_path(snapshot::Cstring, options::Handle, out::Ref{Handle})
        else
            @call load_from_memory(snapshot::Ptr{UInt8}, length(snapshot)::UInt64, options::Handle,
                                   out::Ref{Handle})
        end
    end
    return pass_on_warnings(engine, "draws")
end

Base.copy(engine::Engine) = Engine(made(out -> @on engine clone(out::Ref{Handle})))

# The default would copy the pointer, which would dangle once the original is freed.
Base.deepcopy_internal(engine::Engine, copies::IdDict) = get!(() -> copy(engine), copies, engine)

# Serialization carries the network itself, so engines travel between processes.
function Serialization.serialize(serializer::Serialization.AbstractSerializer, engine::Engine)
    Serialization.serialize_type(serializer, Engine)
    Serialization.serialize(serializer, save(engine))
end

function Serialization.deserialize(serializer::Serialization.AbstractSerializer, ::Type{Engine})
    return load(Serialization.deserialize(serializer))
end
