"""Python's wording of each message code, as a template for `str.format`.

Codes that begin with `remedy_` or `gone_` are parts of a sentence, which other messages take as arguments.
"""

_NUMBERS = {
    "no_layout": (
        "{name} is a managed type, so it has no fixed size. "
        "Use a number, a bool, a vector, an Entity or a @struct of those."
    ),
    "division_by_zero": "An integer was divided by zero. Test the divisor first.",
    "division_overflow": "The smallest integer was divided by -1, and the result does not fit in its type.",
    "zero_seed": "A Random's seed must not be 0. To seed from an index, use Random.create_from_index.",
    "empty_range": "next_int needs low <= high, but was given {low} and {high}.",
}

_COMPONENTS = {
    "not_a_component": "{name} is not a component type. Put @component above its class.",
    "two_kinds": "A component cannot be both {first} and {second}. Choose one.",
    "cannot_be_enableable": (
        "Shared, chunk and cleanup components cannot be enableable. Put the bit on a tag beside it."
    ),
    "bad_buffer_capacity": "capacity is how many elements, 0 or more, a buffer=True component keeps in the chunk.",
    "bad_chunk_capacity": "max_chunk_capacity must be from 1 to {limit}, but is {capacity}.",
    "empty_buffer_element": "{element} is a buffer's element, so it needs at least one field.",
    "no_plain_array": (
        "{component} is a {kind} component, so it has no plain array for NumPy to see. Reach it entity by entity."
    ),
}

_ENTITIES = {
    "null_entity": "Entity.NULL is no entity. Check for it, or set the field that holds it.",
    "destroyed_entity": (
        "{entity} has been destroyed. Check world.exists(entity) before using an entity that you kept."
    ),
    "reused_entity": (
        "{entity} has been destroyed, and its index now belongs to {current}. "
        "Check world.exists(entity) before using an entity that you kept."
    ),
    "unknown_entity": "{entity} never existed in this world. An Entity is valid only in its own world.",
    "too_many_entities": (
        "A world holds at most {limit:,} entities. This one has {count:,}, so {number:,} more do not fit."
    ),
    "bad_count": "count must be a whole number, 0 or more, but is {count!r}.",
    "missing_component": "{entity} has no {component}; it has {archetype}. Add it first, or check with has(...).",
    "chunk_lacks_component": "This chunk has no {component}; it has {archetype}. Check with has(...).",
    "tag_has_no_value": "{component} is a tag, so it has no value to get or set. Use has, add and remove.",
    "not_enableable": "{component} has no enabled bit. Declare it @component(enableable=True), or add and remove it.",
    "too_many_shared": (
        "An archetype may have at most {limit} shared components, but this has {count}. "
        "Merge some, or make them ordinary components."
    ),
    "archetype_too_large": "The archetype {archetype} is too large. {reason}",
    "instantiate_destroyed": "{entity} has been destroyed and only awaits cleanup, so it cannot be instantiated.",
    "linked_group_owner": (
        "The LinkedEntityGroup of {entity} must start with that entity itself. Add LinkedEntityGroup(owner) first."
    ),
    "linked_group_member": (
        "The LinkedEntityGroup of {entity} lists {member}, which does not exist. Remove it from the buffer."
    ),
}

_QUERIES = {
    "no_lookup": "{component} is a {kind} component, which has no lookup. Use world.get.",
    "query_clauses_overlap": (
        "The query has {component} under both with_{first} and with_{second}. "
        "A type may appear in one clause only, and whatever a query reads or writes is in with_all."
    ),
    "disabled_needs_enableable": (
        "with_disabled needs an enableable type, but {component} is not. "
        "Declare it @component(enableable=True), or use with_none."
    ),
    "shared_filter_twice": "shared= has two values of one type, and no chunk has both. Use a query for each value.",
    "too_many_filters": (
        "A query may have at most {limit} types under {kind}=, but this has {count}. Test the others in the loop."
    ),
    "query_of_another_world": "That query belongs to another world. Make one with this world's query(...).",
    "enableable_singleton": "{component} is enableable, so it cannot be a singleton. Use a query.",
    "not_a_singleton": (
        "{component} is not a singleton: {count:,} entities have it. Use a query, or see that only one is created."
    ),
    "missing_singleton": (
        "No entity has the singleton {component}. Create one, or call "
        "state.require_for_update({component}) in on_create so that the system waits for it."
    ),
    "change_while_iterating": (
        "Cannot {action} while a query is being iterated: that is a structural change, and it would move "
        "the entities that the loop is walking over. Record it in a command buffer and play that back after "
        "the loop, or loop over query.entities, which is a copy."
    ),
    "creation_while_iterating": (
        "Cannot {action} while a query is being iterated that matches the new entity: that is a structural change to "
        "the chunks that the loop is walking over. Record it in a command buffer and play that back after "
        "the loop, or loop over query.entities, which is a copy."
    ),
    "expired": (
        "{what} was used after a structural change, which may have moved the entity to another chunk. "
        "Get it again after creating or destroying entities, or adding or removing components."
    ),
    "expired_by_playback": (
        "{what} was used after a command buffer had played back, which counts as a structural change whatever the "
        "commands were. Get it again after the playback."
    ),
}

_SAFETY = {
    "main_thread_only": "The job {job} tried to {action}, which only the main thread may do. {remedy}",
    "remedy_depend": "Schedule it with depends_on= instead.",
    "remedy_schedule_both": "Schedule both from the system, one depending on the other.",
    "remedy_pass_component": "Give it the component as a parameter, or a ComponentLookup.",
    "remedy_pass_singleton": "Get it in the system, and pass it by name.",
    "remedy_record": "Record the change in a command buffer, which plays it back later.",
    "remedy_play_later": "Play it back from the system, after the job.",
    "remedy_dispose_later": "Call dispose(handle) after scheduling the job.",
    "remedy_allocate_temp": "Use Allocator.TEMP inside a job.",
    "main_thread_race": (
        "The main thread tried to {action} {name}, but the scheduled job {job} {verb} it and may still be running. "
        "Call .complete() on the job's handle first, or state.complete_dependency() in a system."
    ),
    "job_race": (
        "Race on {name}: the job {job} {verb} it, the job {earlier}, scheduled earlier, {earlier_verb} it, and nothing "
        "orders the two. Schedule {job} with depends_on= the handle of {earlier}, or complete that handle first."
    ),
    "job_race_with_reader": "{race} If neither needs to write, declare it RO in both.",
    "undeclared": (
        "The job {job} used {what} that it was not given, so nothing guards it against races. "
        "Make it a parameter of the job, and pass it by name."
    ),
    "read_only": (
        "{what} was written through read-only access. Other jobs may be reading it at the same time. "
        "Declare it {declaration} if it has to change."
    ),
    "used_when_gone": "{name} was used after {gone}",
    "given_when_gone": "{name} was given to the job {job} after {gone}",
    "gone_disposed": "it was disposed of. It was allocated at {site}; allocate a new one.",
    "gone_with_job": "the job that allocated it with Allocator.TEMP had ended.",
    "gone_with_update": "the frame after its own had ended, which frees Allocator.WORLD_UPDATE memory.",
    "duplicate_key": "The hash map has the key {key} already. Assign to it to replace its value.",
    "missing_key": "The hash map has no key {key}. Check for the key before reading its value.",
    "empty_queue": "The queue is empty. Check that it has an element before taking one.",
    "text_too_long": "A {name} holds {room} bytes of text, but this has {length}. Use a larger fixed string.",
    "gone_with_frame": "its frame had ended, which frees Allocator.TEMP memory. Use Allocator.PERSISTENT.",
    "gone_played_back": "it had been played back. A command buffer plays back once, so get a new one each frame.",
}

_JOBS = {
    "job_query_of_another_world": "The query given to the job {job} belongs to another world.",
    "lookup_of_another_world": (
        "The lookup given to the job {job} as '{parameter}' belongs to another world, "
        "where the same Entity is something else. Make it with this system's state.lookup(...)."
    ),
    "temp_given_to_job": (
        "'{parameter}' was allocated with Allocator.TEMP, so it cannot be given to the job {job}, "
        "which may outlive it. Use Allocator.TEMP_JOB."
    ),
    "read_only_lookup_given": (
        "The job {job} may write through '{parameter}', but the lookup was made with RO, so no other "
        "system knows to wait. Declare the parameter RO, or make the lookup with RW."
    ),
    "parallel_write": "The parallel job {job} writes to '{parameter}', which two threads could do at once. {remedy}",
    "remedy_own_index": "Add a parameter of type {index} and write only there, or declare the array RO.",
    "remedy_unrestricted": (
        "Declare it RO, use schedule, or declare it Unrestricted if no two entities write to the same one."
    ),
    "remedy_parallel_writer": "Pass its .as_parallel_writer(), or use schedule.",
    "remedy_parallel_commands": "Pass its .as_parallel_writer(), declared as a ParallelWriter, or use schedule.",
    "aliased_containers": (
        "The job {job} was given the same container as '{first}' and as '{second}', and writes to it. "
        "Give it two containers, or declare both RO."
    ),
    "bad_parameter": "Parameter '{parameter}' of the job {job}: {reason}",
    "aliased_component": (
        "It and '{other}' both reach {component}, and one of them writes, so they could alias. "
        "Keep one, or copy what you need into a NativeArray in an earlier job."
    ),
    "managed_in_job": (
        "{component} is a managed component, which jobs cannot use. Loop over state.query(...) on the main thread."
    ),
    "shared_written_by_entity": (
        "{component} is a {kind} component: one value for a whole chunk, which cannot be written "
        "entity by entity. Ask for RO[{component}], and change it with world.set."
    ),
    "bad_length": "The job {job} needs length=, a number of indices or a NativeList, but got {length!r}.",
}

_CONTAINERS = {
    "index_outside": "Index {index} is outside {name}, of length {length}.",
    "not_own_index": (
        "A parallel job used index {index} of {name} while working on index {own}. Another thread may be writing "
        "that element. Declare the array RO if the job only reads it, write to a second array, or declare it "
        "Unrestricted if you are sure that no two indices touch one element."
    ),
    "writer_only_adds": "A parallel writer of {name} can only add. Read it in a later job.",
    "writer_is_full": (
        "{name} is full at {capacity:,} elements, and a parallel writer cannot "
        "grow it while other threads are adding. Give it enough capacity before scheduling the job."
    ),
    "leak": "Leak: {allocation}, is more than four frames old. Dispose of it, or use Allocator.PERSISTENT.",
    "bad_allocator": "Expected Allocator.TEMP, Allocator.TEMP_JOB or Allocator.PERSISTENT, but got {allocator!r}.",
    "negative_length": "A container's length or capacity cannot be negative, but is {length}.",
    "empty_element": "{element} has no fields, so a container of it would hold nothing.",
    "bad_key": (
        "{key} cannot be a key: it must be made of integers of up to 32 bits. "
        "For a position, use its cell, as in int3(floor(position / size))."
    ),
    "blob_null": "A {name} was used before any asset was assigned to it. Check .is_created.",
    "blob_disposed": "A {name} was used after it was disposed. Check .is_created.",
    "blob_immutable": "A blob asset is immutable, which is why any job may read it. Build a new one instead.",
}

_COMMAND_BUFFERS = {
    "playback_while_iterating": (
        "Cannot play back a command buffer while a query is being iterated. Do it after the loop."
    ),
    "playback_failed": "Playback of {command} failed, in the command buffer made at {site}: {reason}",
    "null_command": "A command buffer was given Entity.NULL to destroy or change. Check for it before recording.",
    "placeholder_outside_buffer": (
        "{entity} is a command buffer's placeholder. It means something only to the buffer that made it, "
        "and only before playback."
    ),
    "placeholder_of_another_buffer": (
        "{entity} is a command buffer's placeholder, and means something only to later commands of the buffer "
        "that made it. Use one buffer, and one sort key, for an entity and for what refers to it."
    ),
}

_SYSTEMS = {
    "duplicate_system": "{world} already has a {system}. A world holds one of each system.",
    "missing_system": "{world} has no {system}. Add it with world.add_system.",
    "already_updating": "{world} is already updating. A system or job cannot call update.",
    "dependency_dropped": (
        "The job {job} is still scheduled, but is not part of the state.dependency that {system} "
        "left, so later systems would not wait for it. Assign the handle that schedule returns to "
        "state.dependency, or combine it in with JobHandle.combine."
    ),
    "not_a_system": "Expected a subclass of System, but got {kind!r}.",
    "not_a_group": "{system} cannot update in {group}, which is not a SystemGroup.",
    "first_and_last": "A system cannot be both order_first and order_last. Choose one.",
    "bad_delta_time": "delta_time must be 0 seconds or more, but is {seconds}.",
    "bad_timestep": "The fixed timestep must be more than 0 seconds, but is {seconds}.",
    "system_cycle": (
        "The systems of {group} cannot be ordered, because each of these must run before the next: {cycle}. "
        "Remove one of those @update_before or @update_after constraints."
    ),
    "ordered_against_itself": "Ignored @update_{word}({other}) on {system}: a system cannot be ordered against itself.",
    "ordered_across_groups": (
        "Ignored @update_{word}({other}) on {system}: {other} is not in {group}, and constraints bind only members of "
        "one group. Put both in the same group, or order the groups that hold them."
    ),
    "order_outranked": (
        "Ignored @update_{word}({other}) on {system}: "
        "order_first and order_last outrank it. Give both the same one, or neither."
    ),
    "unity_refuses": "{reason} Unity refuses this, and so does a World(strict=True).",
}

_BAKING = {
    "no_scene_system": "Nothing in {world} would load the scene. Add SceneSystemGroup(disk) to it first.",
    "parent_cycle": "An entity is its own ancestor. Remove one Parent to break the cycle.",
    "own_child": "{name} cannot be a child of itself or of one of its own children.",
    "not_bakers_entity": (
        "{baker} tried to change {entity}, which is not its own. A baker may change only its "
        "object's entity and those that it created. To change others, write a baking system."
    ),
    "baker_sets_section": "A baker cannot set SceneSection. Put a SceneSectionComponent on the GameObject.",
    "baker_did_not_add": "{baker} can enable or disable only what it added, and not {component}.",
    "baked_twice": "{baker} added {component} to {owner} twice.",
    "baked_by_two": (
        "{first} and {second} both added {component} to {owner}. Bakers run in no fixed order, so only one may."
    ),
    "negative_section": "{name} is in section {section}, but sections start at 0.",
    "cannot_be_baked": (
        "{component} is a {kind} component, which cannot be baked into a scene. "
        "Add it from a system once the scene has loaded."
    ),
}

_PHYSICS = {
    "not_positive": "{name} must be finite and more than 0, but is {value}.",
    "bad_friction": "Friction must be finite and 0 or more, but is {value}.",
    "bad_restitution": "Restitution must be from 0 to 1, but is {value}.",
    "short_capsule": "A capsule's height includes both caps, so {height} is too short for radius {radius}.",
    "no_shape": "This collider has no shape. Make one with PhysicsCollider.sphere, .capsule or .box.",
    "no_iterations": "PhysicsStep.solver_iteration_count must be 1 or more, but is {count}.",
}

_NETCODE = {
    "not_one_rpc": (
        "A SendRpcCommandRequest needs exactly one of the protocol's RPCs beside it, but {entity} has {archetype}. "
        "List each @rpc type in NetworkProtocol(rpcs=...)."
    ),
    "no_bit_to_send": "{component} has no enabled bit to send. Declare it @component(enableable=True).",
    "entity_in_message": "{what} holds an Entity, which means nothing in another world. Send the ghost's ghost_id.",
}

WORDINGS = {
    **_NUMBERS,
    **_COMPONENTS,
    **_ENTITIES,
    **_QUERIES,
    **_SAFETY,
    **_JOBS,
    **_CONTAINERS,
    **_COMMAND_BUFFERS,
    **_SYSTEMS,
    **_BAKING,
    **_PHYSICS,
    **_NETCODE,
}
