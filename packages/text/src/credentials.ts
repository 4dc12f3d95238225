/** Takes the login out of each address in a text. That of an ssh address is only a user's name, and stays. */
export function withoutCredentials(text: string): string {
  return text.replace(/(:\/\/)[^/\s]*@/g, (login, start: string, at: number) =>
    text.slice(Math.max(at - 3, 0), at) === 'ssh' && !login.includes(':', 1) ? login : start,
  );
}
