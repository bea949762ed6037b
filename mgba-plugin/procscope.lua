-- Lets procscope watch the game in this mGBA (0.10 or later).
--
-- Load it from Tools > Scripting > File > Load script, then run `procscope mgba`.
-- It only reads memory, answers only this computer, and never waits: when procscope is slow,
-- frames are left out. docs/mgba.md describes the messages.

-- luacheck: std lua53, read globals callbacks console emu socket

local HOST = "127.0.0.1"
local FIRST_PORT = 8866
local PORTS = 10
local VERSION = 1
local HELLO, DATA, FRAME = 1, 2, 3

local MOST_CLIENTS = 4
local MOST_RANGES = 64
local LONGEST_REQUEST = 4096
-- The most bytes that a client may watch, and the most bytes of one-off reads sent in a frame.
local BUDGET = 512 * 1024

local server, port
local clients = {}
local frames = 0

local function message(kind, value, payload)
  return string.pack("<I4I4s4", kind, value, payload)
end

local function data(address, size)
  return message(DATA, address, emu:readRange(address, size))
end

local function hang_up(connection)
  connection:close()
  -- mGBA 0.10 closes a socket again when Lua collects it, and by then its descriptor may belong to
  -- another file. A bind that fails makes mGBA forget the descriptor.
  connection:bind(HOST, port)
end

-- obey, listen_to and speak_to return false if the client should be disconnected.

local function obey(client, line)
  local verb, address, size = line:match("^(%l+) (%d+) (%d+)$")
  address, size = math.tointeger(tonumber(address or "")), math.tointeger(tonumber(size or ""))
  if not (address and size) or size > 0x10000000 - address then
    return false
  end
  local range = { address = address, size = size }
  if verb == "read" then
    table.insert(client.reads, range)
  elseif verb == "watch" then
    table.insert(client.watches, range)
    client.watched = client.watched + size
  else
    return false
  end
  return #client.reads + #client.watches <= MOST_RANGES and client.watched <= BUDGET
end

local function listen_to(client)
  local waiting, failure = client.connection:hasdata()
  if not waiting then
    return not failure
  end
  local text = client.connection:receive(LONGEST_REQUEST)
  if not text then
    return false
  end
  local lines, rest = (client.input .. text):match("^(.-)([^\n]*)$")
  client.input = rest
  for line in lines:gmatch("(.-)\n") do
    if not obey(client, line) then
      return false
    end
  end
  return #rest < LONGEST_REQUEST
end

local function describe_frame(client)
  local parts = {}
  local budget = BUDGET
  while client.reads[1] and budget > 0 do
    local range = client.reads[1]
    local size = math.min(range.size, budget)
    table.insert(parts, data(range.address, size))
    range.address, range.size, budget = range.address + size, range.size - size, budget - size
    if range.size == 0 then
      table.remove(client.reads, 1)
    end
  end
  for _, range in ipairs(client.watches) do
    table.insert(parts, data(range.address, range.size))
  end
  table.insert(parts, message(FRAME, frames, string.pack("<I4", emu:currentFrame() & 0xFFFFFFFF)))
  return table.concat(parts)
end

-- Send only once a frame, just after reading: a second send to a closed socket would kill mGBA.
local function speak_to(client)
  if client.output == "" then
    client.output = describe_frame(client)
  end
  local sent, failure = client.connection:send(client.output)
  if sent then
    client.output = client.output:sub(sent + 1)
  end
  return sent or failure == socket.ERRORS.AGAIN
end

local function admit()
  local connection = server:hasdata() and server:accept()
  if not connection then
    return
  end
  if #clients == MOST_CLIENTS then
    return hang_up(connection)
  end
  local hello = message(HELLO, VERSION, string.pack("<I4", emu:romSize()))
  table.insert(clients, {
    connection = connection, input = "", output = hello, reads = {}, watches = {}, watched = 0,
  })
end

local function on_frame()
  frames = (frames + 1) & 0xFFFFFFFF
  admit()
  for i = #clients, 1, -1 do
    if not (listen_to(clients[i]) and speak_to(clients[i])) then
      hang_up(table.remove(clients, i).connection)
    end
  end
end

local function on_shutdown()
  while clients[1] do
    hang_up(table.remove(clients).connection)
  end
end

for candidate = FIRST_PORT, FIRST_PORT + PORTS - 1 do
  local bound = socket.bind(HOST, candidate)
  if bound and bound:listen(MOST_CLIENTS) then
    server, port = bound, candidate
    break
  end
end

if server then
  callbacks:add("frame", on_frame)
  callbacks:add("shutdown", on_shutdown)
  console:log(("Ready. While the game runs, start: procscope mgba:%d"):format(port))
else
  console:error(("Ports %d to %d are all taken. Change FIRST_PORT in this script."):format(
    FIRST_PORT, FIRST_PORT + PORTS - 1))
end
