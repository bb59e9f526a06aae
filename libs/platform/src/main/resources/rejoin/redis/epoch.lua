-- Gives the epoch of the live state, and starts a new one if there is none.
-- KEYS: state. ARGV: this run of the server, an epoch to propose, the pattern of all our keys.
-- A write that changes nothing. A server that was demoted closes no connection, and only refuses writes.
redis.call('PERSIST', KEYS[1])
local state = redis.call('HMGET', KEYS[1], 'server', 'epoch')
if state[1] == ARGV[1] then
  return state[2]
end
if state[1] then
  -- A snapshot or a promoted replica lacks the last writes: it would reopen sessions and reuse cursors.
  local cursor = '0'
  repeat
    local page = redis.call('SCAN', cursor, 'MATCH', ARGV[3], 'COUNT', 1000)
    cursor = page[1]
    for _, key in ipairs(page[2]) do
      redis.call('UNLINK', key)
    end
  until cursor == '0'
end
redis.call('HSET', KEYS[1], 'server', ARGV[1], 'epoch', ARGV[2])
return ARGV[2]
