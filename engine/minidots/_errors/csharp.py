"""The engine's messages as a C# programmer reads them, and the exception that Unity throws for each.

A code that is missing from `WORDINGS` has a wording in `wording.py` that names nothing of Python's, and shares it.
The exception types follow the source of Entities 1.4.2. `NotSupportedException` marks what only this engine refuses.
"""

import re

from minidots._errors import Message, message_of, wording

_USE_A_BUFFER = (
    "Record it in an EntityCommandBuffer and play that back after the loop, "
    "or loop over query.ToEntityArray(Allocator.Temp), which is a copy."
)
_CHECK_EXISTS = "Check EntityManager.Exists(entity) before using an entity that you kept."
_IGNORED = "Ignored [Update{word}(typeof({other}))] on {system}: "

WORDINGS = wording.WORDINGS | {
    # Numbers and component types
    "no_layout": (
        "Keeping a {name} in native memory may be valid in Unity, but not here, where it has no bytes of its own. "
        "Use a number, a vector, an Entity or a struct of those."
    ),
    "zero_seed": "A Random's seed must not be 0. To seed from an index, use Random.CreateFromIndex.",
    "empty_range": "NextInt needs min <= max, but was given {low} and {high}.",
    "not_a_component": "{name} is not a component type. Make it implement IComponentData.",
    "cannot_be_enableable": (
        "Shared, chunk and cleanup components cannot implement IEnableableComponent. Put the bit on a tag beside it."
    ),
    "bad_buffer_capacity": "[InternalBufferCapacity] goes on an IBufferElementData, and takes 0 or more.",
    "bad_chunk_capacity": "[MaximumChunkCapacity] must be from 1 to {limit}, but is {capacity}.",
    "no_plain_array": "{component} is a {kind} component, so a chunk has no array of it. Reach it entity by entity.",
    # Entities
    "null_entity": "Entity.Null is no entity. Check for it, or set the field that holds it.",
    "destroyed_entity": "{entity} has been destroyed. " + _CHECK_EXISTS,
    "reused_entity": "{entity} has been destroyed, and its index now belongs to {current}. " + _CHECK_EXISTS,
    "bad_count": "The number of entities must be 0 or more, but is {count}.",
    "missing_component": (
        "{entity} has no {component}; it has {archetype}. Add it first, or check with HasComponent<{component}>."
    ),
    "chunk_lacks_component": "This chunk has no {component}; it has {archetype}. Check with chunk.Has.",
    "tag_has_no_value": (
        "{component} is a tag, so it has no value to get or set. Use HasComponent, AddComponent and RemoveComponent."
    ),
    "not_enableable": "{component} has no enabled bit. Make it implement IEnableableComponent, or add and remove it.",
    "linked_group_owner": "The LinkedEntityGroup of {entity} must start with that entity itself. Add the owner first.",
    # Queries
    "no_lookup": (
        "{component} holds a container, and here such a component has no lookup. "
        "Get it in the system, and put it in a field of the job."
    ),
    "query_clauses_overlap": (
        "The query has {component} under both With{first} and With{second}. "
        "A type may appear in one clause only, and whatever a query reads or writes counts as WithAll."
    ),
    "disabled_needs_enableable": (
        "WithDisabled needs an enableable type, but {component} is not. "
        "Make it implement IEnableableComponent, or use WithNone."
    ),
    "shared_filter_twice": (
        "The shared component filter has two values of one type, and no chunk has both. Use a query for each value."
    ),
    "too_many_filters": (
        "A query may have at most {limit} {kind} filters, but this has {count}. Test the others in the loop."
    ),
    "query_of_another_world": "That query belongs to another world. Make one with this world's EntityManager.",
    "missing_singleton": (
        "No entity has the singleton {component}. Create one, or call "
        "state.RequireForUpdate<{component}>() in OnCreate so that the system waits for it."
    ),
    "change_while_iterating": (
        "Cannot {action} while iterating over entities: that is a structural change, and it would move "
        "the entities that the loop is walking over. " + _USE_A_BUFFER
    ),
    "creation_while_iterating": (
        "Cannot {action} while iterating over a query that matches the new entity: that is a structural change to "
        "the chunks that the loop is walking over. " + _USE_A_BUFFER
    ),
    # The safety system
    "remedy_depend": "Pass the handle to Schedule instead.",
    "remedy_pass_component": "Give Execute the component as a parameter, or give the job a ComponentLookup.",
    "remedy_pass_singleton": "Get it in the system, and put it in a field of the job.",
    "remedy_record": "Record the change in an EntityCommandBuffer, which plays it back later.",
    "remedy_dispose_later": "Call Dispose(handle) after scheduling the job.",
    "remedy_allocate_temp": "Use Allocator.Temp inside a job.",
    "main_thread_race": (
        "The main thread tried to {action} {name}, but the scheduled job {job} {verb} it and may still be running. "
        "Call Complete() on the job's handle first, or state.CompleteDependency() in a system."
    ),
    "job_race": (
        "Race on {name}: the job {job} {verb} it, the job {earlier}, scheduled earlier, {earlier_verb} it, and nothing "
        "orders the two. Pass the handle of {earlier} when you schedule {job}, or complete that handle first."
    ),
    "job_race_with_reader": "{race} If neither needs to write, mark it [ReadOnly], or take it as `in`, in both.",
    "undeclared": (
        "The job {job} used {what} that it was not given, so nothing guards it against races. "
        "Put it in a field of the job."
    ),
    "read_only": (
        "{what} was written through read-only access. Other jobs may be reading it at the same time. "
        "If it has to change, remove [ReadOnly] or ask for it with write access."
    ),
    "gone_with_job": "the job that allocated it with Allocator.Temp had ended.",
    "gone_with_update": "the frame after its own had ended, which frees WorldUpdateAllocator memory.",
    "gone_with_frame": "its frame had ended, which frees Allocator.Temp memory. Use Allocator.Persistent.",
    # Jobs
    "lookup_of_another_world": (
        "The lookup in {job}.{parameter} belongs to another world, where the same Entity is something else. "
        "Get it with SystemAPI.GetComponentLookup in this system."
    ),
    "temp_given_to_job": (
        "{job}.{parameter} was allocated with Allocator.Temp, so it cannot be given to a job, "
        "which may outlive it. Use Allocator.TempJob."
    ),
    "read_only_lookup_given": (
        "The job may write through {job}.{parameter}, but the lookup was made read-only, so no other "
        "system knows to wait. Mark the field [ReadOnly], or get the lookup with isReadOnly: false."
    ),
    "parallel_write": "The parallel job writes to {job}.{parameter}, which two threads could do at once. {remedy}",
    "remedy_own_index": "Give Execute an [{index}] int and write only there, or mark the array [ReadOnly].",
    "remedy_unrestricted": (
        "Mark it [ReadOnly], use Schedule, "
        "or mark it [NativeDisableParallelForRestriction] if no two entities write to the same one."
    ),
    "remedy_parallel_writer": "Make the field a ParallelWriter and give it AsParallelWriter(), or use Schedule.",
    "remedy_parallel_commands": (
        "Make the field an EntityCommandBuffer.ParallelWriter and give it AsParallelWriter(), or use Schedule."
    ),
    "aliased_containers": (
        "{job}.{first} and {job}.{second} are the same container, and the job writes to it. "
        "Give it two containers, or mark both [ReadOnly]."
    ),
    "bad_parameter": "'{parameter}' of the job {job}: {reason}",
    "managed_in_job": (
        "{component} is a managed component, which jobs cannot use. Loop over SystemAPI.Query on the main thread."
    ),
    "shared_written_by_entity": (
        "{component} is a {kind} component: one value for a whole chunk, which cannot be written "
        "entity by entity. Only read it here, and change it through the EntityManager."
    ),
    "bad_length": "The job {job} needs a number of indices, 0 or more, but was given {length}.",
    # Containers and command buffers
    "not_own_index": (
        "A parallel job used index {index} of {name} while working on index {own}. Another thread may be writing "
        "that element. Mark the array [ReadOnly] if the job only reads it, write to a second array, or mark it "
        "[NativeDisableParallelForRestriction] if you are sure that no two indices touch one element."
    ),
    "leak": "Leak: {allocation}, is more than four frames old. Dispose of it, or use Allocator.Persistent.",
    "bad_allocator": "The allocator must be Allocator.Temp, Allocator.TempJob or Allocator.Persistent.",
    "empty_element": "A container of {element}, which has no fields, is valid in Unity but not here. Give it a field.",
    "bad_key": (
        "{key} is a valid key in Unity, but here a key must be made of integers of up to 32 bits. "
        "For a position, use its cell, as in (int3)math.floor(position / size)."
    ),
    "blob_null": "A blob was used before any asset was assigned to its BlobAssetReference. Check IsCreated.",
    "blob_disposed": "A blob was used after its asset was disposed of. Check IsCreated.",
    "null_command": "A command buffer was given Entity.Null to destroy or change. Check for it before recording.",
    "playback_failed": "Playback of {command} failed, in the EntityCommandBuffer made at {site}: {reason}",
    # Systems
    "missing_system": "{world} has no {system}. Create it with GetOrCreateSystem.",
    "already_updating": "{world} is already updating. A system or job cannot call Update.",
    "dependency_dropped": (
        "The job {job} is still scheduled, but is not part of the state.Dependency that {system} "
        "left, so later systems would not wait for it. Assign the handle that Schedule returns to "
        "state.Dependency, or combine it in with JobHandle.CombineDependencies."
    ),
    "not_a_system": "{name} is not a system. Name a type that implements ISystem or derives from SystemBase.",
    "not_a_group": "{system} cannot update in {group}, which is not a ComponentSystemGroup.",
    "first_and_last": "A system cannot be both OrderFirst and OrderLast. Choose one.",
    "bad_delta_time": "DeltaTime must be 0 seconds or more, but is {seconds}.",
    "system_cycle": (
        "The systems of {group} cannot be ordered, because each of these must run before the next: {cycle}. "
        "Remove one of those [UpdateBefore] or [UpdateAfter] attributes."
    ),
    "ordered_against_itself": _IGNORED + "a system cannot be ordered against itself.",
    "ordered_across_groups": (
        _IGNORED + "{other} is not in {group}, and these attributes bind only members of one group. "
        "Put both in the same group, or order the groups that hold them."
    ),
    "order_outranked": _IGNORED + "OrderFirst and OrderLast outrank it. Give both the same one, or neither.",
    "unity_refuses": "{reason}",
    # Scenes and netcode
    "no_scene_system": "{world} has no scene systems, so nothing would load the scene. Use the default world.",
    "not_one_rpc": "A SendRpcCommandRequest needs exactly one IRpcCommand beside it, but {entity} has {archetype}.",
    "no_bit_to_send": "{component} has no enabled bit to send. Make it implement IEnableableComponent.",
    "entity_in_message": (
        "{what} holds an Entity. Unity can send one that is a ghost, but here you have to send its ghostId instead."
    ),
    # Physics
    "no_shape": "This collider has no shape. Make one with SphereCollider, CapsuleCollider or BoxCollider.",
    "no_iterations": "PhysicsStep.SolverIterationCount must be 1 or more, but is {count}.",
}

# Every other code is an InvalidOperationException.
_CODES = {
    "ArgumentException": """
        zero_seed empty_range not_a_component two_kinds cannot_be_enableable bad_buffer_capacity bad_chunk_capacity
        empty_buffer_element no_plain_array null_entity destroyed_entity reused_entity unknown_entity missing_component
        chunk_lacks_component tag_has_no_value not_enableable archetype_too_large instantiate_destroyed
        linked_group_owner linked_group_member too_many_filters shared_filter_twice bad_allocator not_a_system
        placeholder_outside_buffer not_positive bad_friction bad_restitution short_capsule no_shape no_iterations
        duplicate_key missing_key text_too_long""",
    "ArgumentOutOfRangeException": "bad_count bad_length negative_length bad_delta_time bad_timestep",
    "DivideByZeroException": "division_by_zero",
    "Exception": "duplicate_system query_clauses_overlap",
    "IndexOutOfRangeException": "index_outside not_own_index",
    "NotSupportedException": "too_many_entities empty_element bad_key cannot_be_baked no_layout no_lookup",
    "NullReferenceException": "blob_null",
    "ObjectDisposedException": """
        expired expired_by_playback gone_disposed gone_with_job gone_with_frame gone_with_update""",
    "OverflowException": "division_overflow",
}
EXCEPTIONS = {code: exception for exception, codes in _CODES.items() for code in codes.split()}

# These codes wrap another message, under this argument, and that one decides the exception.
_WRAPPED = {"playback_failed": "reason", "used_when_gone": "gone"}

_COMMANDS = {
    "create": "CreateEntity",
    "instantiate": "Instantiate",
    "destroy": "DestroyEntity",
    "add": "AddComponent",
    "remove": "RemoveComponent",
    "set": "SetComponent",
    "set_buffer": "SetBuffer",
    "append_to_buffer": "AppendToBuffer",
    "set_component_enabled": "SetComponentEnabled",
    "set_enabled": "SetEnabled",
}
# The arguments of some codes that are the end of a C# name, such as the "before" of `UpdateBefore`.
_CAPITALISED = {"query_clauses_overlap": ("first", "second")} | dict.fromkeys(
    ("ordered_against_itself", "ordered_across_groups", "order_outranked"), ("word",)
)


def exception_in_csharp(error: BaseException) -> tuple[str, str] | None:
    """The name of the .NET exception that stands for an error, and its text. None if the error has no code."""
    text = cause = message_of(error)
    if not isinstance(cause, Message):
        return None
    while cause.code in _WRAPPED and isinstance(inner := cause.arguments[_WRAPPED[cause.code]], Message):
        cause = inner
    if cause.code == "null_entity" and cause is not text:  # Playback checks for it before the EntityManager can.
        return "InvalidOperationException", text_in_csharp(text)
    return EXCEPTIONS.get(cause.code, "InvalidOperationException"), text_in_csharp(text)


def text_in_csharp(text: str) -> str:
    """Words an error's message or a line of a world's log for C#. Text that has no code comes back as it is."""
    if not isinstance(text, Message):
        return text
    arguments = {name: _spelt(value) for name, value in text.arguments.items()}
    for name in _CAPITALISED.get(text.code, ()):
        arguments[name] = text.arguments[name].capitalize()
    if text.code == "playback_failed":
        arguments["command"] = _COMMANDS[text.arguments["command"].action]
    return WORDINGS[text.code].format(**arguments)


def _spelt(argument: object) -> object:
    """An argument with the engine's names for types and values in C#'s spelling: `NativeArray<int>`."""
    if isinstance(argument, Message):
        return text_in_csharp(argument)
    if isinstance(argument, int | float):
        return argument
    text = str(argument).replace("Entity.NULL", "Entity.Null").replace("SharedCollider", "PhysicsCollider")
    return re.sub(r"\bBlob\[", "BlobArray[", text).replace("[", "<").replace("]", ">")
