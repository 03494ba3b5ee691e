import { useEffect, useState } from 'react';

/** True once the component has been shown for a while. It spares costly requests for what the user only passes by. */
export function useDelay(milliseconds: number): boolean {
  const [isOver, setIsOver] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsOver(true), milliseconds);
    return () => clearTimeout(timer);
  }, [milliseconds]);
  return isOver;
}
