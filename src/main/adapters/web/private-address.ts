import { BlockList, isIPv6 } from 'node:net';

const privateRanges = [
  ['0.0.0.0/8', '127.0.0.0/8', '::/96'], // This machine
  ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', 'fc00::/7', 'fec0::/10'], // Private networks
  ['169.254.0.0/16', 'fe80::/10'], // Link-local
  ['192.0.0.0/24', '224.0.0.0/3', 'ff00::/8', '64:ff9b:1::/48'], // Reserved and multicast
].flat();

const familyOf = (address: string): 'ipv4' | 'ipv6' => (isIPv6(address) ? 'ipv6' : 'ipv4');

const ranges = new BlockList();
for (const [network = '', bits] of privateRanges.map((range) => range.split('/'))) {
  ranges.addSubnet(network, Number(bits), familyOf(network));
  // The same range behind a NAT64 gateway. BlockList itself sees through the IPv4-mapped form.
  if (!isIPv6(network)) ranges.addSubnet(`64:ff9b::${network}`, 96 + Number(bits), 'ipv6');
}

export const isPrivateAddress = (address: string): boolean => ranges.check(address, familyOf(address));
