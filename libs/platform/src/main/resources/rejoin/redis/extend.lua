-- KEYS: rows, deadlines. ARGV: key, deadline.
local version, deadline, value = string.match(redis.call('HGET', KEYS[1], ARGV[1]) or '', '^(%d+) (%S+) (.*)')
if version and tonumber(ARGV[2]) > tonumber(deadline) then
  -- This takes no more memory, and starting with a removal makes a full server allow it.
  redis.call('ZREM', KEYS[2], ARGV[1])
  redis.call('ZADD', KEYS[2], ARGV[2], ARGV[1])
  redis.call('HSET', KEYS[1], ARGV[1], version .. ' ' .. ARGV[2] .. ' ' .. value)
end
return ''
