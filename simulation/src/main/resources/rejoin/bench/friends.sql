-- Players 1 to :last stand in a ring. Each is a friend of ten to either side, :step places apart.
INSERT INTO profile.friendship (profile_id, other_id, state)
SELECT n, (n - 1 + :last + places * :step) % :last + 1, 'FRIEND'
FROM generate_series(1, :last) n, generate_series(-10, 10) places
WHERE places <> 0;
